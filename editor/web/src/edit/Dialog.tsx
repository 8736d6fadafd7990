import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useEditing } from "./context";

export function Dialog(props: {
  label: string;
  className: string;
  at?: { x: number; y: number };
  children: ReactNode;
}) {
  const { show } = useEditing();
  const ref = useRef<HTMLDialogElement>(null);
  const { x, y } = props.at ?? {};
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    if (dialog && x !== undefined && y !== undefined) {
      dialog.style.left = `${Math.min(x, innerWidth - dialog.offsetWidth - 8)}px`;
      dialog.style.top = `${Math.max(0, Math.min(y, innerHeight - dialog.offsetHeight - 8))}px`;
    }
    return () => dialog?.close();
  }, [x, y]);
  return (
    <dialog
      ref={ref}
      className={props.className}
      aria-label={props.label}
      onCancel={() => show()}
      onMouseDown={(event) => event.target === ref.current && show()}
    >
      <div>{props.children}</div>
    </dialog>
  );
}
