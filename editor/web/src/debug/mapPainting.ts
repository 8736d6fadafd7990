// Paints the map.

import type { ZoomTransform } from "d3-zoom";
import type { Dot, Focus, Link, Walls } from "../generated/live";

type Pen = CanvasRenderingContext2D;
type Point = [number, number];

/** A picture with a pixel for each cell. */
export function pictureOf({ width, height, bits, ledges }: Walls): OffscreenCanvas {
  const picture = new OffscreenCanvas(width, height);
  const image = new ImageData(width, height);
  const [walls, footholds] = [atob(bits), atob(ledges)];
  for (let cell = 0; cell < width * height; cell++) {
    const isIn = (bytes: string) => bytes.charCodeAt(cell >> 3) & (1 << (cell & 7));
    image.data.set(isIn(walls) ? WALL : isIn(footholds) ? LEDGE : FLOOR, cell * 4);
  }
  picture.getContext("2d")?.putImageData(image, 0, 0);
  return picture;
}

const WALL = Uint8Array.of(70, 80, 99, 255);
const LEDGE = Uint8Array.of(74, 62, 44, 255);
const FLOOR = Uint8Array.of(22, 26, 33, 255);

export function paintWalls(pen: Pen, camera: ZoomTransform, picture: OffscreenCanvas, [least, most]: Walls["bounds"]) {
  const [[left, top], [right, bottom]] = [camera.apply(least), camera.apply(most)];
  pen.imageSmoothingEnabled = right - left < picture.width;
  pen.drawImage(picture, left, top, right - left, bottom - top);
}

function circle(pen: Pen, at: Point, radius: number) {
  pen.beginPath();
  pen.arc(...at, radius, 0, 2 * Math.PI);
}

function line(pen: Pen, points: Point[], style: string, dash: number[] = []) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.strokeStyle = style;
  pen.setLineDash(dash);
  pen.stroke();
  pen.setLineDash([]);
}

/** A link has a ring at each end where it may be entered, and its kind beside it unless there are many. */
export function paintLinks(pen: Pen, camera: ZoomTransform, links: Link[], style: string) {
  [pen.lineWidth, pen.fillStyle, pen.font] = [1.5, style, "11px sans-serif"];
  for (const { from, to, kind, oneWay } of links) {
    const [start, end] = [camera.apply(from), camera.apply(to)];
    line(pen, [start, end], style, [2, 3]);
    for (const entrance of oneWay ? [start] : [start, end]) {
      circle(pen, entrance, 3);
      pen.stroke();
    }
    if (links.length <= 50) pen.fillText(kind, (start[0] + end[0]) / 2 + 6, (start[1] + end[1]) / 2 - 6);
  }
}

export function paintDots(pen: Pen, camera: ZoomTransform, dots: Dot[], colours: string[]) {
  const radius = dots.length > 300 ? 2 : 4;
  for (const { at, action } of dots) {
    circle(pen, camera.apply(at), radius);
    pen.fillStyle = colours[action] ?? "";
    pen.fill();
  }
}

export function paintFocus(pen: Pen, camera: ZoomTransform, focus: Focus, colour: (name: string) => string) {
  const at = camera.apply(focus.at);
  paintLinks(pen, camera, focus.jumps?.map((jump) => ({ ...jump, kind: "" })) ?? [], `${colour("decorator")}66`);
  pen.lineWidth = 1.5;
  pen.beginPath();
  if (focus.cone < 2 * Math.PI) pen.moveTo(...at);
  pen.arc(...at, focus.range * camera.k, focus.facing - focus.cone / 2, focus.facing + focus.cone / 2);
  pen.closePath();
  [pen.fillStyle, pen.strokeStyle] = [`${colour("selection")}14`, `${colour("selection")}66`];
  pen.fill();
  pen.stroke();
  line(pen, focus.path?.map((point) => camera.apply(point)) ?? [], colour("text"));
  if (focus.target) {
    line(pen, [at, camera.apply(focus.target)], colour("failure"), [4, 4]);
    circle(pen, camera.apply(focus.target), 7);
    pen.stroke();
  }
  circle(pen, at, 7);
  pen.strokeStyle = colour("text");
  pen.stroke();
}
