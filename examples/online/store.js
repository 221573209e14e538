// All that outlives the process.

import { createHash, randomBytes } from "node:crypto";
import Database from "libsql";
import { settle } from "merels";

/** @import { Award, BySide, Match, Standing } from "merels" */
/** @typedef {{ id: string, name: string, standing: Partial<Standing> }} Player */
/**
 * @typedef {object} Row A match. It has no referee until its second player comes.
 * @property {string} id
 * @property {string} host The player who opened it.
 * @property {string} terms
 * @property {string | null} referee
 * @property {string | null} awards Set when it is settled, which is how it pays only once.
 * @property {string | null} rematch The id of the match that follows it.
 */

export const unguessable = () => randomBytes(18).toString("base64url");

/** Only this is stored, so that a copy of the database takes nobody's seat. */
const digest = (/** @type {string} */ token) => createHash("sha256").update(token).digest("hex");

/** @param {string} path */
export function openStore(path) {
  const db = new Database(path);
  // The lock keeps a second server off the file, and FULL makes a commit outlast a power cut.
  db.exec(`
    PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    CREATE TABLE IF NOT EXISTS players (id TEXT PRIMARY KEY, token TEXT UNIQUE, name TEXT, standing TEXT);
    CREATE TABLE IF NOT EXISTS matches (
      id TEXT PRIMARY KEY, host TEXT, terms TEXT, referee TEXT, is_live INTEGER, awards TEXT, rematch TEXT);
    CREATE INDEX IF NOT EXISTS live_matches ON matches (is_live) WHERE is_live;
    CREATE TABLE IF NOT EXISTS heartbeat (id INTEGER PRIMARY KEY, ms REAL);
    INSERT OR IGNORE INTO heartbeat VALUES (0, 0);
  `);
  const sql = {
    player: db.prepare("SELECT * FROM players WHERE id = ?"),
    holder: db.prepare("SELECT id FROM players WHERE token = ?"),
    addPlayer: db.prepare("INSERT INTO players VALUES (?, ?, ?, '{}')"),
    rename: db.prepare("UPDATE players SET name = ? WHERE id = ?"),
    setStanding: db.prepare("UPDATE players SET standing = ? WHERE id = ?"),
    match: db.prepare("SELECT * FROM matches WHERE id = ?"),
    live: db.prepare("SELECT id FROM matches WHERE is_live"),
    putMatch: db.prepare("REPLACE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?)"),
    lastBeat: db.prepare("SELECT ms FROM heartbeat"),
    beat: db.prepare("UPDATE heartbeat SET ms = ?"),
  };

  /** @returns {Player} */
  function player(/** @type {string} */ id) {
    const { name, standing } = /** @type {{ name: string, standing: string }} */ (
      sql.player.get(id)
    );
    return { id, name, standing: JSON.parse(standing) };
  }

  return {
    player,

    /** The player who holds `token`, under this `name`, or else a new one with a new token. */
    signIn(/** @type {string} */ token, /** @type {string} */ name) {
      const known = /** @type {{ id: string } | undefined} */ (sql.holder.get(digest(token)));
      const signed = known ? { id: known.id, token } : { id: unguessable(), token: unguessable() };
      if (known) sql.rename.run(name, known.id);
      else sql.addPlayer.run(signed.id, digest(signed.token), name);
      return signed;
    },

    match: (/** @type {string} */ id) => /** @type {Row | undefined} */ (sql.match.get(id)),
    liveMatches: () => /** @type {{ id: string }[]} */ (sql.live.all()).map(({ id }) => id),

    putMatch(/** @type {Row} */ row, /** @type {boolean} */ isLive) {
      const { id, host, terms, referee, awards, rematch } = row;
      sql.putMatch.run(id, host, terms, referee, Number(isLive), awards, rematch);
    },

    /** @returns {Award[]} */
    pay(/** @type {BySide<string>} */ { white, black }, /** @type {Match} */ match) {
      const before = { white: player(white).standing, black: player(black).standing };
      const { standings, awards } = settle(before, match);
      sql.setStanding.run(JSON.stringify(standings.white), white);
      sql.setStanding.run(JSON.stringify(standings.black), black);
      return awards;
    },

    /** When the server was last known to run. */
    lastBeat: () => /** @type {{ ms: number }} */ (sql.lastBeat.get()).ms,
    begin: () => db.exec("BEGIN"),

    commit() {
      sql.beat.run(Date.now());
      db.exec("COMMIT");
    },
  };
}
