// The editor's tools. Each turns a press or a drag into an operation, and the server says whether it can be done.

export const squareOf = (point) => point.map(Math.floor);
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];
const holds = (thing, point) => thing.cells.some((cell) => same(cell, squareOf(point)));
const DOOR_REACH = 0.51; // squares: the keyboard's cursor is half a square from a door
const HANDLE_REACH = 0.75;

function toDoor({ ends: [[left, top], [right, bottom]] }, [x, y]) {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

export const cornersOf = ({ bounds: [left, top, right, bottom] }) => [[left, top], [right, top], [right, bottom], [left, bottom]];

/** What a press is on. Litter lies all over a room, so it counts only once the room is chosen, or for the eraser. */
export function thingAt(board, point, { chosen, litter = false, doors = true } = {}) {
  const space = board.spaces.find((each) => holds(each, point));
  const marker = board.markers.find((each) => holds(each, point) || (each.kind === "entrance" && space?.kind === "entry" && holds(space, each.cells[0])));
  const door = doors && board.doors.find((each) => toDoor(each, point) <= DOOR_REACH);
  if (marker && !marker.litter) return marker;
  return door || (marker && (litter || chosen === space || chosen === marker) ? marker : space) || null;
}

/** The corner of the chosen room that a press is on, counted clockwise, or -1. */
export function handleAt(board, chosen, point) {
  if (chosen?.kind !== "chamber") return -1;
  const onToken = board.markers.some((marker) => !marker.litter && holds(marker, point));
  const reach = onToken ? HANDLE_REACH / 2 : HANDLE_REACH;
  return cornersOf(chosen).findIndex(([x, y]) => Math.hypot(x - point[0], y - point[1]) <= reach);
}

const middleOf = ({ ends: [[left, top], [right, bottom]] }) => [(left + right) / 2, (top + bottom) / 2];

export function removal(thing) {
  if (thing.ends) return { do: "RemoveDoor", at: middleOf(thing) };
  return thing.id ? { do: "RemoveRoom", room: thing.id } : { do: "RemoveMarker", at: thing.cells[0] };
}

export function locking(thing, locked = !thing.locked) {
  return thing.id ? { do: "LockRoom", room: thing.id, locked } : { do: "LockToken", at: thing.cells[0], locked };
}

/** A drag with the Move tool: its operation, and the box in squares that shows where the thing would land. */
export function dragging({ thing, handle, from, to }) {
  const [start, end] = [squareOf(from), squareOf(to)];
  if (handle >= 0) {
    const [corner, fixed] = [handle, (handle + 2) % 4].map((n) => cornersOf(thing)[n]);
    const moved = corner.map((line, axis) => line + Math.round(to[axis] - from[axis]));
    const box = boxOf([fixed, moved], 0);
    return { box, operation: !same(corner, moved) && { do: "ResizeRoom", room: thing.id, corner: box.slice(0, 2), opposite: [box[2] - 1, box[3] - 1] } };
  }
  if (thing.ends) {
    const by = to.map((at, axis) => Math.round(at - from[axis]));
    const [x, y] = middleOf(thing).map((at, axis) => at + to[axis] - from[axis]);
    return { box: [x - 0.5, y - 0.5, x + 0.5, y + 0.5], operation: by.some(Boolean) && { do: "MoveDoor", at: middleOf(thing), to: [x, y] } };
  }
  const by = [end[0] - start[0], end[1] - start[1]];
  const box = boxOf(thing.cells).map((line, n) => line + by[n % 2]);
  const operation = thing.id ? { do: "MoveRoom", room: thing.id, by } : { do: "MoveMarker", at: start, to: end };
  return { box, operation: by.some(Boolean) && operation };
}

export function boxOf(cells, size = 1) {
  const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + size, Math.max(...ys) + size];
}

// `choice` titles the list that goes with a tool. A tool that `drags` takes two squares, and the others one.
export const TOOLS = {
  move: { title: "Move", drags: true, how: "Drag a room, token, door or entrance. Press a room to name it, and drag its corners to resize it." },
  room: {
    title: "Room", choice: "Shape", drags: true, how: "Drag from corner to corner. A passage joins it to the nearest room.",
    operation: ({ from, to, choice }) => ({ do: "AddRoom", corner: squareOf(from), opposite: squareOf(to), shape: choice }),
  },
  passage: {
    title: "Passage", drags: true, how: "Drag from one room to another. It bends once at most.",
    operation: ({ from, to }) => ({ do: "DrawPassage", start: squareOf(from), end: squareOf(to) }),
  },
  door: {
    title: "Door", choice: "Kind of door", how: "Press a doorway, a wall between two rooms, or a passage.",
    operation: ({ to, choice }) => ({ do: "SetDoor", at: to, kind: choice }),
  },
  entrance: {
    title: "Entrance", how: "Press the rock beside a room. Each player needs an entrance.",
    operation: ({ to }) => ({ do: "AddEntrance", at: squareOf(to) }),
  },
  token: {
    title: "Token", choice: "Kind of token", how: "Press a square. “Deal tokens” sets out a whole game’s at once.",
    operation: ({ to, choice }) => ({ do: "AddToken", kind: choice, at: squareOf(to) }),
  },
  paint: {
    title: "Paint", choice: "Ground", drags: true, how: "Press a square, or drag over several.",
    operation: ({ from, to, choice }) => ({ do: "Paint", ground: choice, corner: squareOf(from), opposite: squareOf(to) }),
  },
  furniture: {
    title: "Furniture", choice: "Piece", how: "Press a square. It turns its back to the wall.",
    operation: ({ to, choice }) => ({ do: "AddFurniture", name: choice, at: squareOf(to) }),
  },
  lock: {
    title: "Lock", how: "Press a room, token or entrance, to lock or unlock it. Rolls and “Make it fair” leave it alone.",
    operation: ({ board, to }) => {
      const thing = thingAt({ ...board, markers: board.markers.filter(({ locked }) => locked !== null) }, to, { doors: false });
      return thing && locking(thing);
    },
  },
  erase: {
    title: "Erase", how: "Press a token, a door, furniture or paint. For a room or a passage, press it and then Remove.",
    operation: ({ board, to }) => {
      const thing = thingAt(board, to, { litter: true });
      if (!thing?.id) return thing && removal(thing);
      // A near miss or a second press must not take a whole room.
      return holds({ cells: board.painted }, to) && { do: "Paint", ground: "floor", corner: squareOf(to), opposite: squareOf(to) };
    },
  },
};
