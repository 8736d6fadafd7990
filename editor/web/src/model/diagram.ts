// Lays a state machine out: its states in a row, with the arrows that lead right above it and those that lead left below.

export const BOX = { width: 148, height: 34 };
const PITCH = BOX.width + 28;
const LEVEL = 24;
const MARGIN = 14;

export interface Arrow {
  index: number;
  /** Where it leaves and arrives, along the row. */
  from: number;
  to: number;
  /** The heights of the boxes' edge, and of its level stretch. */
  edge: number;
  level: number;
  /** The width of its label. */
  room: number;
}

/** Each link is a pair of places in the row. The boxes' tops are at height 0. */
export function layOutMachine(
  boxes: number,
  links: readonly { index: number; from: number; to: number; room: number }[],
) {
  const left = (box: number) => MARGIN + box * PITCH;
  const arrows: Arrow[] = [];
  const reaches = [true, false].map((above) => {
    const side = links.filter(({ from, to }) => from <= to === above);
    side.sort((a, b) => Math.abs(a.to - a.from) - Math.abs(b.to - b.from));
    // Along a box, an end lies nearer the outside the shorter its arrow is, so that arrows nest and do not cross.
    const ends = side.flatMap((link, rank) =>
      (["from", "to"] as const).map((end) => {
        const rightward = link.from === link.to ? end === "to" : link[end] === Math.min(link.from, link.to);
        return { link, end, box: link[end], order: (rightward ? 1 : -1) * (side.length - rank) };
      }),
    );
    const xOf = (link: (typeof side)[number], end: "from" | "to") => {
      const own = ends.filter(({ box }) => box === link[end]).sort((a, b) => a.order - b.order);
      return (
        left(link[end]) + (BOX.width * (own.findIndex((e) => e.link === link && e.end === end) + 1)) / (own.length + 1)
      );
    };
    const taken: { low: number; high: number; level: number }[] = [];
    for (const link of side) {
      const [from, to] = [xOf(link, "from"), xOf(link, "to")];
      // A short arrow's label is wider than the arrow.
      const half = Math.max(Math.abs(to - from), link.room) / 2;
      const [low, high] = [(from + to) / 2 - half, (from + to) / 2 + half];
      const level = 1 + Math.max(0, ...taken.filter((t) => t.low < high && low < t.high).map((t) => t.level));
      taken.push({ low, high, level });
      const edge = above ? 0 : BOX.height;
      arrows.push({
        index: link.index,
        room: link.room,
        from,
        to,
        edge,
        level: edge + (above ? -1 : 1) * level * LEVEL,
      });
    }
    return Math.max(0, ...taken.map(({ level }) => level)) * LEVEL + MARGIN + 8;
  });
  const [above = 0, below = 0] = reaches;
  const start = Math.min(0, ...arrows.map(({ from, to, room }) => (from + to - room) / 2));
  const end = Math.max(
    left(boxes) - (PITCH - BOX.width) + MARGIN,
    ...arrows.map(({ from, to, room }) => (from + to + room) / 2),
  );
  return {
    arrows,
    left,
    start,
    top: -above,
    height: above + BOX.height + below,
    width: end - start,
  };
}
