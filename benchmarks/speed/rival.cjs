// A trivial four-seat game on boardgame.io. Usage: node rival.cjs PORT [FOLDER FOR FLATFILE]
const { FlatFile, Server, SocketIO } = require("boardgame.io/server");

const [port, dir] = process.argv.slice(2);
const hand = () => Array.from({ length: 25 }, (_, place) => `${"3456789TJQKA2"[place % 13]}S`);

const game = {
  name: "cards",
  disableUndo: true,
  setup: () => ({ hands: [hand(), hand(), hand(), hand()], last: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play: ({ G, playerID }) => {
      G.last = G.hands[playerID].shift();
      G.hands[playerID].push(G.last);
    },
  },
  playerView: ({ G, playerID }) => ({
    cards: G.hands[playerID],
    left: G.hands.map((cards) => cards.length),
    last: G.last,
  }),
};

const db = dir ? new FlatFile({ dir }) : undefined;
// No pings: a seat that is waiting for the other tables to open would not answer them.
const transport = new SocketIO({ socketOpts: { pingInterval: 24 * 3600 * 1000 } });
const { app } = Server({ games: [game], db, transport, origins: [] });
Promise.resolve(app.context.db.connect()).then(() => {
  // FlatFile's store reads all its files every two minutes, and dies if one is half written.
  db?.games.stopExpiredKeysInterval();
  app.listen(Number(port), "127.0.0.1");
});
