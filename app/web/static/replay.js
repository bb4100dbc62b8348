// The table after so many of a game's events. It is worked out from the start each time, so going back needs no undoing.

const same = (a, b) => a[0] === b[0] && a[1] === b[1];

function take(table, kind, cell) {
  const index = table.tokens.findIndex((token) => token.kind === kind && same(token.cell, cell));
  return index < 0 ? null : table.tokens.splice(index, 1)[0];
}

const EFFECTS = {
  TurnBegan(table, { party }) {
    Object.assign(table, { party, marks: [] });
  },
  Entered(table, { figure, name, kind, party, cell, facing, wounds }) {
    table.figures.set(figure, { number: figure, name, kind, party, cell, facing, left: wounds, status: "standing" });
  },
  Moved(table, { path, facing }, figure) {
    if (path.length) table.marks.push({ kind: "trail", party: figure.party, cells: [figure.cell, ...path] });
    Object.assign(figure, { cell: path.at(-1) ?? figure.cell, facing });
  },
  Placed(table, { cell, cause }, figure) {
    Object.assign(figure, { cell }, cause === "returned" && { status: "standing" });
  },
  Left: (table, event, figure) => (figure.status = "outside"),
  Fell: (table, event, figure) => (figure.status = "down"),
  Died(table, { cell }, figure) {
    figure.status = "dead";
    table.marks.push({ kind: "death", cells: [cell] });
  },
  Wounded: (table, { left }, figure) => (figure.left = left),
  Healed(table, { result, left }, figure) {
    if (["healed", "revived"].includes(result)) Object.assign(figure, { left, status: "standing" });
  },
  Changed(table, { change, detail, left }, figure) {
    Object.assign(figure, { left }, change === "transformed" && { name: detail, kind: detail });
  },
  Attacked(table, { attacker, target, result }) {
    const cells = [attacker ?? target, target].map((number) => table.figures.get(number).cell);
    table.marks.push({ kind: result === "hit" ? "hit" : "miss", cells });
  },
  TokenPlaced: (table, { cell }, _, board) => table.tokens.push({ kind: "encounter", cell, svg: board.encounter }),
  TokenTested(table, { cell, result, to }) {
    const token = result !== "nothing" && take(table, "encounter", cell);
    if (!token || !to) return;
    table.tokens.push({ ...token, cell: to });
    table.marks.push({ kind: "trail", cells: [cell, to] });
  },
  Opened(table, { thing, cells }) {
    if (thing !== "door") take(table, "chest", cells[0]);
    else table.doors = table.doors.filter((door) => !cells.every((cell) => door.cells.some((each) => same(each, cell))));
  },
  PitOpened: (table, { cells, water }) => table.pits.push({ cells, water }),
  GoldChanged: (table, { party, gold }) => (table.gold[party] = gold),
  SiteReached(table, { cell, prize }) {
    take(table, "objective", cell);
    if (prize) table.tokens = table.tokens.filter(({ kind }) => kind !== "objective");
  },
  FlagMoved(table, { bearer, cell }) {
    table.flag = { bearer, cell };
    table.tokens = table.tokens.filter(({ kind }) => kind !== "objective");
  },
  GameEnded: (table, event) => (table.end = event),
};

/** `marks` are the traces of this turn, and `focus` is the square where something last happened. */
export function tableAfter(board, events) {
  const table = { figures: new Map(), tokens: [...board.tokens], doors: board.doors, pits: [], gold: {}, marks: [] };
  for (const event of events) {
    EFFECTS[event.event]?.(table, event, table.figures.get(event.figure), board);
    const first = event.event === "TurnBegan" && [...table.figures.values()].find((each) => each.party === event.party && each.status === "standing");
    const figure = first || table.figures.get(event.figure ?? event.target);
    if (figure) table.focus = figure.cell;
  }
  return table;
}

/** For each turn, the count of events at its end. The first is the setting up. */
export const turnEnds = (events) => [...events.flatMap(({ event }, index) => (event === "TurnBegan" ? [index] : [])), events.length];
