// What the lane games' checks of a deal share.

/** @type {(view: unknown, sheet: {seats: {cards: string[]}[]}) => {hands: string[][]}} */
export const dealShown = (_view, sheet) => ({ hands: sheet.seats.map((seat) => seat.cards) });
