import { createRoot } from "react-dom/client";
import "./theme.css";
import { App } from "./App";
import { takeToken } from "./token";

takeToken(); // before anything reads the address

const container = document.getElementById("app");
if (container) createRoot(container).render(<App />);
