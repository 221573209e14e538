// English, whose keys every language has. `{name}` is filled in.

import {
  type LessonStepInput,
  OPTIONS,
  type PRESETS,
  type ReasonWords,
  type RuleOptions,
  type Theme,
} from "merels";
import { ENGLISH, type Words } from "merels/board";

const page = {
  title: "Nine Men's Morris",
  rules: "Rules",
  new_game: "New game",
  menu: "Menu",
  messages: "Messages",
  close: "Close",
  cancel: "Cancel",
  not_loaded: "The game could not be loaded. {cause}",
  computer_failed: "The computer has failed ({cause}). Reload to go on.",
  thinking: "Thinking…",
  show_threats: "Show threats",
  language: "Language",
  translated: "A language model made the translations.",

  undo: "Undo",
  hint: "Hint",
  draw: "Draw",
  resign: "Resign",
  again: "Play again",
  accept: "Accept",
  decline: "Decline",
  play_on: "Play on",
  resign_as: "Resign as {side}?",
  offers_draw: "{side} offers a draw",
  computer_declines: "The computer declines the draw.",
  deadlock: "Press Draw, and the computer will agree.",
  lot: "The lot gives you {side}.",
  try_move: "Try {move}.",
  try_removing: "Try removing {point}.",
  wins_by_force: "It wins by force in {moves}.",
  holds_out: "It holds out longest.",
  turns_until_draw: "Turns until a draw: {turns}.",
  you: "You",
  level_of: "Level {level}",
  you_win: "You win",
  computer_wins: "The computer wins",
  side_wins: "{side} wins",
  a_draw: "A draw",
  no_points_computer: "Games against the computer earn no points.",
  no_points_local: "Games on one device earn no points.",

  moves: "Moves",
  move_list: "Move list",
  no_moves: "No moves yet.",
  pass: "pass",
  look_back: "Look back",
  first: "First position",
  back: "Previous move",
  forward: "Next move",
  last: "Last position",
  return: "Return",
  to_game: "To the game",
  branch: "Play from here",
  the_start: "The first position.",
  trying: "You are trying other moves.",
  recorded_as: "Recorded as {result}.",
  review: "Review",
  reviewing: "The review's progress",
  stop: "Stop",
  try_better: "Try it",
  is_mistake: "{move} is a mistake.",
  is_blunder: "{move} is a blunder.",
  better_was: "Better was {move}.",
  accuracy: "Accuracy: White {white}, Black {black}",
  graph: "How White stands after each move, with the slips as dots",

  learn: "Lessons and puzzles",
  lessons: "Lessons",
  puzzles: "Puzzles",
  lesson_done: "Done",
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  puzzle_daily: "Today's puzzle",
  puzzle_easy: "An easy puzzle",
  puzzle_medium: "A medium puzzle",
  puzzle_hard: "A hard puzzle",
  puzzle_goal: "{side} plays, and wins in {moves} moves.",
  puzzle_right: "Right. Go on.",
  puzzle_wrong: "That does not win in time. Try again.",
  solved: "Solved!",
  steps_done: "Moves made: {step} of {steps}",
  restart: "Restart",
  next: "Next",

  past_games: "Past games",
  no_games: "No games yet.",
  players: "{white} v {black}",
  unfinished: "Unfinished",
  move_count: "Moves: {count}",
  delete: "Delete",
  deleted: "Deleted",
  delete_game: "Delete {title} for good?",
  not_saved:
    "This game cannot be saved, so a reload would lose it. Export it, or delete some past games.",
  unreadable_save: "The saved game could not be opened, so this is a new one. {cause}",
  unreadable_title: "A game that cannot be opened",
  unreadable_game: "That game could not be opened. {cause}",

  share: "Share a link",
  link_game: "This game",
  link_position: "This position",
  copy: "Copy",
  copied: "The link is copied.",
  not_copied: "The link is selected. Copy it yourself.",
  bad_link: "That link cannot be read. It may have been cut short.",
  import_pgn: "Import PGN",
  export_pgn: "Export PGN",
  import_title: "Import a game",
  export_title: "Export this game",
  paste: "Paste PGN",
  open_file: "Or open a file",
  which_game: "Which game",
  import: "Import",
  download: "Download",
  import_keeps: "The present game stays in Past games.",
  no_game_to_import: "There is no game to import.",
  left_out: "A game is left out. {cause}",
  can_be_imported: "This game can be imported, but note:",
  and_more: "And {count} more.",
  too_large: "That is over 1 MB. Cut out the game that you want.",
  not_utf8: "That file cannot be read as UTF-8. Save it so, or paste its text.",

  opponent: "Opponent",
  computer: "Computer",
  two_players: "Two players",
  level: "Level",
  you_play: "You play",
  as_white: "White",
  as_black: "Black",
  by_lot: "By lot",
  game: "Game",
  house_rules: "House rules",
  with_house_rules: "{name}, with house rules",
  zero_is_off: "{label} (0 for never)",
  pieces_do_not_fit: "So many pieces do not fit on that board. Choose fewer.",
  start: "Start",

  rule_pieces: "Each side has {pieces} pieces. Take turns to place one on an empty point.",
  rule_slide: "Once yours are all placed, slide a piece along a line to the next empty point.",
  rule_slide_early:
    "Instead of placing, you may slide a piece along a line to the next empty point.",
  rule_last_placer: "The side that places last also makes the next move.",
  rule_mill: "Three of yours along a line make a mill, which takes an enemy piece.",
  rule_first_mill: "Three of yours along a line make a mill. The first mill wins.",
  rule_protection_unless_all: "Pieces in a mill are safe, unless their side has no others.",
  rule_protection_always: "Pieces in a mill are always safe.",
  rule_protection_none: "You may take any piece, even from a mill.",
  rule_board_twelve:
    "The diagonals are lines too: pieces slide along them, and make mills on them.",
  rule_board_six: "Pieces slide between the two squares, but only the squares' sides make mills.",
  rule_board_three: "Rows, columns and both diagonals are lines.",
  rule_two_captures: "Two mills at once take two pieces.",
  rule_three_captures: "Two mills at once take two pieces, and three take three.",
  rule_placing_mark:
    "Until all pieces are placed, a piece that is taken leaves its point marked, and nothing may go there.",
  rule_placing_hand:
    "A mill made by placing takes from your opponent's hand instead, while there are pieces in it.",
  rule_placing_count:
    "A mill made by placing takes nothing at first. Once all pieces are placed, the mills are counted: each side removes as many enemy pieces as the smaller count, at least one, and the side with more mills removes one more. With no mills at all, each side removes a piece of its own.",
  rule_intervention:
    "Arrive between two enemy pieces on a line, and you take both, in place of any mill's capture. Being surrounded is harmless.",
  rule_different_mills: "A mill takes a piece only the first time that you make it on that line.",
  rule_no_comeback: "A piece that leaves a mill may not be the one to close it again.",
  rule_no_swing:
    "A piece that moves from one mill into another may not move straight back to close the first.",
  rule_fly_at_three: "A side that is down to three pieces may fly to any empty point.",
  rule_fly_at_four: "A side that is down to four pieces may fly to any empty point.",
  rule_full_draw: "If the board fills up, it is a draw.",
  rule_full_loss: "If the board fills up, the side to move loses.",
  rule_full_remove: "If the board fills up, the side to move removes an enemy piece.",
  rule_full_both_remove: "If the board fills up, each side removes an enemy piece.",
  rule_win: "You win when your opponent has only two pieces.",
  rule_blocked_loss: "A side that cannot move loses.",
  rule_blocked_draw: "If a side cannot move, it is a draw.",
  rule_blocked_pass: "A side that cannot move passes.",
  rule_blocked_remove: "A side that cannot move removes an enemy piece next to one of its own.",
  rule_blocked_remove_and_move:
    "A side that cannot move removes an enemy piece next to one of its own, and then moves.",
  rule_quiet: "It is a draw after {moves} moves each without a placement or a capture.",
  rule_endgame:
    "While a side has three pieces, it is a draw after {moves} moves each without a capture.",
  rule_repetition: "It is a draw when a position occurs {times} times.",

  legend: "On the board",
  legend_target: "A green dot: you can place or move there.",
  legend_movable: "A dashed ring: that piece can move. Tap it, or drag it.",
  legend_capturable: "A red ring and a cross: you can take or remove that piece.",
  legend_mark: "A hatched diamond: that point is marked, and nothing may go there.",
  legend_mill: "A gold ring: that piece is in a mill.",
  legend_hint: "Purple squares: a hint, or the better move.",
  legend_threat:
    "A red triangle, if threats are shown: the other side could capture by moving there.",
  legend_keys:
    "By keyboard: on the board, use the arrows or type a point such as d6, then press Enter. Off it, the left and right arrows step through the game.",
};

export type Word = keyof typeof page;

type ChoiceName = {
  [Name in keyof RuleOptions]: RuleOptions[Name] extends string ? Name : never;
}[keyof RuleOptions];

export interface Language {
  direction: "ltr" | "rtl";
  page: Record<Word, string>;
  board: Words;
  /** A name for each two levels. */
  levels: string[];
  presets: Record<(typeof PRESETS)[number]["name"], [name: string, note: string]>;
  options: Record<keyof RuleOptions, string>;
  values: { [Name in ChoiceName]: Record<RuleOptions[Name], string> };
  themes: Record<Theme, string>;
  /** These two replace the library's English, by code and by id. */
  reasons: ReasonWords;
  lessons: Record<
    string,
    { title: string; steps: Pick<LessonStepInput, "text" | "capture_text">[]; conclusion: string }
  >;
}

const english: Language = {
  direction: "ltr",
  page,
  board: ENGLISH,
  levels: ["Beginner", "Casual", "Steady", "Strong", "Master"],
  presets: {
    standard: ["Nine Men's Morris", "The usual game, with nine pieces each."],
    tabletop: [
      "Tabletop Mill",
      "As it is played at home: mills protect nothing, and two at once take two.",
    ],
    lasker: ["Lasker Morris", "Ten pieces, which may move before all are placed."],
    twelve: ["Twelve Men's Morris", "Twelve pieces, on a board with diagonals."],
    morabaraba: ["Morabaraba", "Twelve pieces, and no moving straight back between two mills."],
    six: ["Six Men's Morris", "Six pieces, on two squares."],
    three: ["Three Men's Morris", "Three pieces, and the first mill wins."],
    one_time: ["Russian Mill", "Each mill takes a piece only once."],
    cheng_san_qi: [
      "Cheng San Qi",
      "From China: a captured point stays shut while placing goes on.",
    ],
    el_filja: ["El Filja", "From Algeria: mills are counted once the board is full."],
    dooz: ["Dooz", "From Iran: a mill made by placing takes from the hand."],
    nerenchi: ["Nerenchi", "From Sri Lanka: the last to place is the first to move."],
    mul_mulan: ["Mul-Mulan", "From Java: stepping between two pieces takes both."],
    cham_gonu: ["Cham Gonu", "From Korea: twelve pieces, with marks and no flying."],
    zhi_qi: ["Zhi Qi", "From China: like Cham Gonu, but both sides thin a full board."],
    da_san_qi: ["Da San Qi", "From China: like Cham Gonu, but every mill takes a piece."],
  },
  options: Object.fromEntries(
    OPTIONS.map((it) => [it.name, it.description]),
  ) as Language["options"],
  values: {
    board: {
      nine: "Three squares",
      twelve: "Three squares, with diagonals",
      six: "Two squares",
      three: "One square, with a centre",
    },
    protection: { unless_all: "Unless there are no others", always: "Always", none: "Never" },
    blocked: {
      loss: "It loses",
      draw: "It is a draw",
      pass: "It passes",
      remove: "It removes a piece",
      remove_and_move: "It removes a piece, and moves",
    },
    placing_mill: {
      capture: "It takes a piece",
      mark: "It takes a piece, and shuts its point",
      hand: "It takes from the hand",
      count: "Nothing: mills are counted later",
    },
    board_full: {
      draw: "It is a draw",
      loss: "The side to move loses",
      remove: "The side to move removes a piece",
      both_remove: "Each side removes a piece",
    },
  },
  themes: {
    blockade: "A blockade",
    double_mill: "A double mill",
    right_capture: "The right capture",
    flying: "Flying",
    two_threats: "Two threats at once",
    open_mill: "Opening a mill",
    quiet_move: "A quiet move",
    sacrifice: "A sacrifice",
    placing: "Placing",
  },
  reasons: {},
  lessons: {},
};

export default english;
