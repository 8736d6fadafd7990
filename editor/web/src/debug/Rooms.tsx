import { DoorOpen, Search } from "lucide-react";
import { useState } from "react";
import { TextField } from "../ui/TextField";
import { count, plural } from "../words";
import type { Link } from "./link";
import { usePolled } from "./polling";

/** More rooms than this get a search. */
const FEW = 8;

/** A server's rooms, if it has listed any. */
export function Rooms({ link, session }: { link: Link; session?: string }) {
  const [query, setQuery] = useState("");
  const { answer } = usePolled("rooms", { query }, 1000, session);
  if (!answer?.total) return null;
  const rooms = answer.rooms ?? [];
  return (
    <section className="debug-rooms" aria-label="Rooms">
      <h2>
        Rooms <span>{count(answer.total)}</span>
      </h2>
      {(answer.total > FEW || query) && (
        <div className="debug-search">
          <Search />
          <TextField
            type="search"
            label="Search rooms"
            placeholder={answer.current?.name}
            value={query}
            onType={setQuery}
          />
        </div>
      )}
      <ul>
        {rooms.map(({ id, name, paused, faults }) => (
          <li key={id}>
            <button
              type="button"
              aria-current={id === answer.current?.id}
              onClick={() => link.order("room", { room: id })}
            >
              <DoorOpen /> <span>{name}</span>
              {paused && (
                <small className="lamp" data-tone="running">
                  paused
                </small>
              )}
              {faults > 0 && (
                <small className="lamp" data-tone="error">
                  {plural(faults, "fault")}
                </small>
              )}
            </button>
          </li>
        ))}
        {rooms.length === 0 && <li className="empty">No rooms match.</li>}
        {!query && rooms.length < answer.total && <li className="empty">Search to find the others.</li>}
      </ul>
    </section>
  );
}
