import { useEffect, useRef, useState } from "react";

/** A canvas that is painted after every render, in CSS pixels, at whatever size its style gives it. */
export function useCanvas(paint: (pen: CanvasRenderingContext2D, colour: (name: string) => string) => void) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen || width === 0) return;
    [pen.canvas.width, pen.canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(pen.canvas);
    paint(pen, (name) => style.getPropertyValue(`--${name}`));
  });
  return { canvas, width, height };
}
