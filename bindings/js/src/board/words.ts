// All that the board says.

/**
 * English. `{name}` is filled in. The `why_` keys are the codes of ignored touches.
 * For a code without one, the board shows the core's own message.
 */
export const ENGLISH = {
  board: "Nine Men's Morris board",
  keys: "Arrow keys move between points, or type a point's name. Enter or Space taps it.",
  white: "White",
  black: "Black",
  in_hand: "In hand",
  captured: "Captured",
  flying: "Flying",

  point_empty: "{point}, empty",
  point_white: "{point}, white piece",
  point_black: "{point}, black piece",
  point_marked: "{point}, marked",
  is_target: "available",
  is_movable: "can move",
  is_held: "picked up",
  is_capturable: "can be taken",
  is_in_mill: "in a mill",
  is_hinted: "suggested",

  prompt_place: "{side}: place a piece",
  prompt_pick_up: "{side}: pick a piece to move",
  prompt_place_or_pick_up: "{side}: place or move a piece",
  prompt_destination: "{side}: choose where it goes",
  prompt_capture: "Mill! {side}: take a piece",
  prompt_wait: "Waiting for {side}",
  prompt_intervention: "Between two! {side}: take a piece",
  prompt_remove_for_third_line: "A third mill! {side}: remove a piece",
  prompt_remove_for_counted_mills: "Mills are counted. {side}: remove a piece",
  prompt_remove_own: "No mills. {side}: remove a piece of your own",
  prompt_remove_from_full_board: "The board is full. {side}: remove a piece",
  prompt_remove_blocker: "Blocked! {side}: remove a piece next to yours",
  prompt_deadlock: "Neither side can move, and no rule ends the game",

  said_placed: "{side} places on {to}.",
  said_moved: "{side} moves from {from} to {to}.",
  said_took: "{side} takes {point}.",
  said_held: "{point} is picked up. It can go to {targets}.",
  said_undone: "A move is taken back.",
  said_offer: "{side} offers a draw.",
  said_took_own: "{side} removes its own piece from {point}.",
  said_marked: "{point} is marked.",
  said_unmarked: "The marks are cleared.",
  said_passed: "{side} had to pass.",
  said_lost_from_hand: "{side} lost a piece from the hand.",
  said_lost_several_from_hand: "{side} lost {count} pieces from the hand.",
  said_returned_to_hand: "{side}'s hand is restored.",

  win: "{side} wins: {reason}",
  draw: "Draw: {reason}",
  end_two_pieces: "{loser} has only two pieces",
  end_board_full: "the board is full",
  end_blocked: "{loser} cannot move",
  end_quiet_limit: "too many moves without a capture",
  end_repetition: "the position was repeated",
  end_resignation: "{loser} resigned",
  end_timeout: "{loser} ran out of time",
  end_abandonment: "{loser} left the game",
  end_agreement: "the players agreed",

  why_game_over: "The game is over",
  why_locked: "It is not your turn",
  why_occupied: "That point is taken",
  why_no_piece: "There is no piece there",
  why_opponents_piece: "That is your opponent's piece",
  why_immobile: "That piece has nowhere to go",
  why_not_adjacent: "Slide along a line to the next point",
  why_no_comeback: "That piece may not close the mill that it left",
  why_no_swing: "That piece may not swing straight back",
  why_no_enemy: "Take one of the pieces ringed in red",
  why_protected: "A piece in a mill is protected",
  why_must_place: "Place all your pieces first",
  why_empty_hand: "You have no piece left to place",
  why_capture_required: "Take a piece first",
  why_second_capture_required: "Take a second piece first",
  why_marked: "That point is marked until placing ends",
  why_must_pass: "There is no move to make",
  why_cannot_pass: "You may pass only when you have no move",
  why_removal_required: "Remove a piece first",
  why_not_from_board: "This mill takes nothing from the board",
  why_intervention_captures: "Take the pieces that you came between",
  why_not_flanking: "Take a piece of the pair that you came between",
  why_not_blocking: "Remove a piece that is next to one of yours",
};

export type Words = typeof ENGLISH;

export function say(template: string, values: Record<string, string> = {}): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => values[name] ?? whole);
}
