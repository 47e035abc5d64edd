// The drawings on the cards. Even the ranks are strokes, so that no missing or enlarged font can spoil them.

/** Strokes in a box 20 wide and 30 high. @type {Record<string, string>} */
const RANKS = {
  2: "M1.5 8C1.5-2.5 18.5-2.5 18.5 8C18.5 16 3 20 1.5 30H19",
  3: "M2 0H18L9 11.5C22.5 10.5 22 30 9.5 30C5 30 2 28 1 25",
  4: "M15 30V0L0 21H21",
  5: "M17.5 0H4L2.5 13C10 8.5 19 12 19 20.5C19 32 4 33 1 25",
  6: "M15 0C6 2 1 10 1 20.5a9 9.5 0 0 0 18 0a9 9.5 0 0 0-18 0",
  7: "M1 0H19C13 9 9 18 8 30",
  8: "M10 13.5a7.5 6.75 0 0 0 0-13.5a7.5 6.75 0 0 0 0 13.5a9 8.25 0 0 0 0 16.5a9 8.25 0 0 0 0-16.5",
  9: "M5 30C14 28 19 20 19 9.5a9 9.5 0 0 0-18 0a9 9.5 0 0 0 18 0",
  T: "M-1 0V30M8 8a6.5 8 0 0 1 13 0V22a6.5 8 0 0 1-13 0Z",
  J: "M9 0H17V21C17 33 2.5 33 2 23",
  Q: "M1 10a9 10 0 0 1 18 0V20a9 10 0 0 1-18 0ZM11 21L20 32",
  K: "M2 0V30M18 0L2 19M8 12L19 30",
  A: "M0 30L10 0L20 30M3.5 21H16.5",
};

/** Shapes in a box 20 by 20. @type {Record<string, string>} */
const SUITS = {
  S: "M10 0C8 4 1 7.5 1 12a4.3 4.3 0 0 0 8 2.2C9 17 8 18.8 6.5 20h7C12 18.8 11 17 11 14.2A4.3 4.3 0 0 0 19 12C19 7.5 12 4 10 0Z",
  H: "M10 19.5C7 14.5 .5 11.5 .5 6.2A4.9 4.9 0 0 1 10 4.6A4.9 4.9 0 0 1 19.5 6.2C19.5 11.5 13 14.5 10 19.5Z",
  C: "M7.6 8.2A4.4 4.4 0 1 1 12.4 8.2L11.6 9.6A4.4 4.4 0 1 1 10.9 13C10.9 16.5 12 18.8 13.5 20h-7C8 18.8 9.1 16.5 9.1 13A4.4 4.4 0 1 1 8.4 9.6Z",
  D: "M10 0Q13.5 5.8 18 10Q13.5 14.2 10 20Q6.5 14.2 2 10Q6.5 5.8 10 0Z",
};

/** The court is a tea set: a cup, a lidded bowl and a pot. In a box 60 by 60. @type {Record<string, string>} */
const COURT = {
  J: `<path d="M9 30H51C51 45 44 52 37 54V58H23V54C16 52 9 45 9 30Z"/>
      <path class="gilt" d="M13 37H47M24 23C18 16 30 12 24 4M36 23C30 16 42 12 36 4"/>`,
  Q: `<path d="M7 27H53C49 33 50 47 38 51H22C10 47 11 33 7 27ZM11 24C14 16 21 14 26 13L24 7H36L34 13C39 14 46 16 49 24ZM4 53H56C50 59 44 59 38 59H22C16 59 10 59 4 53Z"/>
      <path class="gilt" d="M16 36Q23 42 30 36Q37 42 44 36"/>`,
  K: `<path d="M21 24H43C56 32 56 50 45 58H19C15 55 13 51 12 48C3 45 5 34-1 29H6C9 31 9 36 12 37C14 31 17 27 21 24ZM22 21.5C24 18 27 17 29.5 16.5A4 4 0 1 1 34.5 16.5C37 17 40 18 42 21.5Z"/>
      <path class="stroke" d="M16 30C9-6 55-6 48 30"/><path class="gilt" d="M19 42Q25.5 48 32 42Q38.5 48 45 42"/>`,
};

const LANTERN = `<path d="M21 9H39C60 14 60 46 39 51H21C0 46 0 14 21 9ZM22 2H38V7H22ZM22 53H38V58H22Z"/>
  <path class="gilt" d="M24 12C12 20 12 40 24 48M36 12C48 20 48 40 36 48M30 12V48M30-14V0M30 60V76M25 62V73M35 62V73"/>`;

/** 大, 小 and 王, in a box 24 by 24. @type {Record<string, string>} */
const JOKER_SIZES = {
  BJ: "M0 8H24M12 0C12 13 8 20 0 25M12 8C14 17 18 22 24 25",
  LJ: "M12 0V25L8 24M4 8L0 19M20 8L24 19",
};
const KING_SIGN = "M1 0H23M3 12H21M0 24H24M12 0V24";

/** @param {string} place @param {string} shapes */
const at = (place, shapes) => `<g transform="${place}">${shapes}</g>`;

/** The lower right of the face, which a fan may hide. @param {string} place @param {string} shapes */
const picture = (place, shapes) => `<g class="picture" transform="${place}">${shapes}</g>`;

/** @param {string} outline */
const stroke = (outline) => `<path class="stroke" d="${outline}"/>`;

/**
 * A card's face as SVG. Its left third and its top half each tell the card, for when others overlap it.
 * @param {string} card
 */
export function faceMarkup(card) {
  const shapes = card in JOKER_SIZES ? jokerShapes(card) : plainShapes(card[0], card[1]);
  return `<svg viewBox="0 0 100 140" aria-hidden="true">${shapes}</svg>`;
}

/** @param {string} suit */
export function suitMarkup(suit) {
  return `<svg viewBox="0 0 20 20" aria-hidden="true"><path d="${SUITS[suit]}"/></svg>`;
}

/** @param {string} rank @param {string} suit */
function plainShapes(rank, suit) {
  const pip = `<path d="${SUITS[suit]}"/>`;
  const large =
    rank in COURT
      ? picture("translate(39 74) scale(.95)", COURT[rank])
      : picture("translate(42 80) scale(2.5)", pip);
  return (
    at("translate(10 11) scale(1.05)", stroke(RANKS[rank])) + at("translate(7.5 51) scale(1.3)", pip) + large
  );
}

/** @param {string} card */
function jokerShapes(card) {
  return (
    at("translate(8.5 11)", stroke(JOKER_SIZES[card])) +
    at("translate(8.5 48)", stroke(KING_SIGN)) +
    picture("translate(41 64) scale(.88)", LANTERN)
  );
}
