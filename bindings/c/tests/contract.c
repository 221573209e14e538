// The promises that open the header, and the functions that the test data does not reach.
// Usage: contract TESTDATA_FORMATS_FOLDER

#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <merels.h>

static int checks;

#define EXPECT(condition) \
    ((condition) ? (void)checks++ : (printf("line %d: %s (%s)\n", __LINE__, #condition, merels_last_error()), exit(1)))
#define OK(call) EXPECT((call) == MERELS_OK)
#define FAILS(call, status, words) EXPECT((call) == MERELS_##status && strstr(merels_last_error(), words))
#define TEXT text, sizeof text, &length
#define GIVES(call, expected) EXPECT((call) == MERELS_OK && !strcmp(text, expected) && length == strlen(expected))

static const char *folder;
static char text[1 << 14], file[1 << 14];
static size_t length;

static size_t read_file(const char *name) {
    snprintf(file, sizeof file, "%s/%s", folder, name);
    FILE *stream = fopen(file, "rb");
    EXPECT(stream);
    size_t size = fread(file, 1, sizeof file - 1, stream);
    file[size] = 0;
    fclose(stream);
    return size;
}

static void bad_arguments_change_nothing(void) {
    merels_game *game = NULL;
    FAILS(merels_game_new(NULL, NULL, &game), NULL_POINTER, "rules is NULL");
    FAILS(merels_game_new("standard", NULL, NULL), NULL_POINTER, "out is NULL");
    FAILS(merels_game_new("standard,pieces=2", NULL, &game), BAD_RULES, "3 to 12");
    FAILS(merels_game_new("three", "W../.../... w 3 3 0", &game), BAD_POSITION, "white has 4");
    FAILS(merels_game_new("three", "W..", &game), BAD_TEXT, "3 rows");
    EXPECT(!game);
    merels_game_free(NULL);

    OK(merels_game_new("three", NULL, &game));
    OK(merels_game_play_text(game, "D4"));
    FAILS(merels_game_play_text(NULL, "c3"), NULL_POINTER, "game is NULL");
    FAILS(merels_game_play_text(game, NULL), NULL_POINTER, "move is NULL");
    FAILS(merels_game_play_text(game, "c3\xff"), BAD_UTF8, "byte 2");
    FAILS(merels_game_play_text(game, "d4"), ILLEGAL_MOVE, "d4 is occupied");
    EXPECT(!strcmp(merels_last_error_code(), "occupied"));
    FAILS(merels_game_play(game, ((merels_move){MERELS_NO_POINT, 25, MERELS_NO_POINT, MERELS_NO_POINT})), BAD_ARGUMENT, "25 is not a point");
    FAILS(merels_game_play(game, ((merels_move){MERELS_NO_POINT, MERELS_C3, MERELS_D4, MERELS_D4})), BAD_ARGUMENT, "twice");
    FAILS(merels_game_resign(game, 2), BAD_ARGUMENT, "2 is not a side");
    FAILS(merels_game_accept_draw(game, MERELS_WHITE), REFUSED, "no draw has been offered");
    FAILS(merels_game_redo(game), REFUSED, "nothing to redo");
    GIVES(merels_game_text(game, TEXT), "v1; three; .../.../... w 3 3 0; d4");
    merels_game_free(game);
}

static void buffers_are_whole_or_untouched(void) {
    merels_game *game;
    merels_move moves[9] = {{7, 7, 7, 7}};
    char *exact = malloc(20);
    OK(merels_game_new("three", NULL, &game));
    OK(merels_game_position_text(game, NULL, 0, &length));
    EXPECT(length == 19);
    exact[0] = '?';
    FAILS(merels_game_position_text(game, exact, 19, &length), SHORT_BUFFER, "20 are needed");
    EXPECT(exact[0] == '?' && length == 19);
    FAILS(merels_game_position_text(game, NULL, 20, &length), NULL_POINTER, "buffer");
    FAILS(merels_game_position_text(game, exact, 20, NULL), NULL_POINTER, "length");
    OK(merels_game_position_text(game, exact, 20, &length));
    EXPECT(!strcmp(exact, ".../.../... w 3 3 0"));
    FAILS(merels_game_legal_moves(game, moves, 8, &length), SHORT_BUFFER, "9 are needed");
    EXPECT(moves[0].to == 7 && length == 9);
    OK(merels_game_legal_moves(game, moves, 9, &length));
    EXPECT(moves[8].to == MERELS_D4 && moves[8].from == MERELS_NO_POINT);
    free(exact);
    merels_game_free(game);
}

static void structs_carry_their_size(void) {
    struct { merels_standing known; char newer[8]; } grown = {{.size = sizeof grown}, "newer"};
    merels_standing unset = {0};
    OK(merels_standing_init(&grown.known));
    EXPECT(grown.known.rating == 1500 && grown.known.size == sizeof grown && !strcmp(grown.newer, "newer"));
    FAILS(merels_standing_init(&unset), BAD_ARGUMENT, "size is 0");
    EXPECT(sizeof(merels_move) == 4 && sizeof(merels_outcome) == 8 && sizeof(merels_edge) == 2);
    EXPECT(merels_version_number() == MERELS_VERSION_NUMBER && strchr(merels_version(), '.'));
}

// A program of the first release knows no field from `marks` on, and has other data there.
static void older_structs_are_filled_to_their_size(void) {
    merels_session *session;
    merels_position *position;
    merels_view view = {.size = 128, .marks = 77};
    merels_event event = {.size = 224, .marks = 77};
    merels_position_info held = {.size = 64, .marks = 77, .must_pass = 77};
    EXPECT(offsetof(merels_view, marks) == 128 && offsetof(merels_event, marks) == 224);
    EXPECT(offsetof(merels_position_info, marks) == 64);
    OK(merels_session_new("standard", NULL, &session));
    OK(merels_session_tap(session, MERELS_D6));
    OK(merels_session_view(session, &view));
    OK(merels_session_event(session, 0, &event));
    OK(merels_position_new("six", NULL, &position));
    OK(merels_position_describe(position, &held));
    EXPECT(view.size == 128 && view.piece_at[MERELS_D6] == 0 && view.piece_at[30] == MERELS_NO_PIECE && view.marks == 77);
    EXPECT(event.size == 224 && event.point == MERELS_D6 && event.marks == 77);
    EXPECT(held.size == 64 && held.hands[MERELS_BLACK] == 6 && held.marks == 77 && held.must_pass == 77);
    merels_session_free(session), merels_position_free(position);
}

static void moves_have_kinds(void) {
    enum { NONE = MERELS_NO_POINT };
    const struct { merels_move move; const char *text; merels_move_kind kind; } known[] = {
        {MERELS_PLACE(MERELS_A7), "a7", MERELS_MOVE_PLACE},
        {MERELS_SHIFT(MERELS_A7, MERELS_D7), "a7-d7", MERELS_MOVE_SHIFT},
        {MERELS_REMOVAL(MERELS_A7), "xa7", MERELS_MOVE_REMOVAL},
        {MERELS_PASS, "pass", MERELS_MOVE_PASS}};
    const merels_move none = {NONE, NONE, NONE, NONE};
    merels_move move;
    merels_move_kind kind;
    for (int i = 0; i < 4; i++) {
        GIVES(merels_move_text(known[i].move, TEXT), known[i].text);
        OK(merels_move_parse(known[i].text, &move));
        EXPECT(!memcmp(&move, &known[i].move, sizeof move) && move.to != MERELS_NO_POINT);
        EXPECT(merels_move_get_kind(move, &kind) == MERELS_OK && kind == known[i].kind);
    }
    EXPECT(merels_move_get_kind(none, &kind) == MERELS_OK && kind == MERELS_MOVE_NONE);
    FAILS(merels_move_text(none, TEXT), BAD_ARGUMENT, "255 is not a point");
    GIVES(merels_move_text(((merels_move){NONE, MERELS_NOWHERE, NONE, MERELS_A1}), TEXT), "xa1");
    FAILS(merels_move_get_kind(((merels_move){NONE, NONE, MERELS_A1, NONE}), &kind), BAD_ARGUMENT, "255 is not a point");
    FAILS(merels_move_get_kind(((merels_move){MERELS_A1, MERELS_NOWHERE, NONE, NONE}), &kind), BAD_ARGUMENT, "no `from`");
    FAILS(merels_move_get_kind(((merels_move){NONE, MERELS_NOWHERE, MERELS_A1, MERELS_A4}), &kind), BAD_ARGUMENT, "one piece");
    FAILS(merels_move_get_kind(((merels_move){NONE, MERELS_NOWHERE, MERELS_NOWHERE, NONE}), &kind), BAD_ARGUMENT, "30 is not a point");
    EXPECT(!*merels_point_name(MERELS_NOWHERE));
}

static merels_position_info described(const merels_game *game) {
    merels_position *position;
    merels_position_info held = {.size = sizeof held};
    OK(merels_game_position(game, &position));
    OK(merels_position_describe(position, &held));
    merels_position_free(position);
    return held;
}

static void games_pass_only_when_told(void) {
    merels_game *game;
    const merels_move pass = MERELS_PASS, removal = MERELS_REMOVAL(MERELS_D3);
    OK(merels_game_parse("da_san_qi; WW./..W/.BW/..B..W/.B./B../B.W w 3 3 0; g7xa1xb2", &game));
    merels_position_info held = described(game);
    EXPECT(held.must_pass && held.removal_due == MERELS_CAUSE_NONE && held.marks == (1u << MERELS_A1 | 1u << MERELS_B2));
    FAILS(merels_game_make_forced_passes(game, NULL), NULL_POINTER, "count");
    FAILS(merels_game_play(game, removal), ILLEGAL_MOVE, "to pass");
    EXPECT(merels_game_make_forced_passes(game, &length) == MERELS_OK && length == 1);
    EXPECT(merels_game_make_forced_passes(game, &length) == MERELS_OK && length == 0);
    held = described(game);
    EXPECT(!held.must_pass && held.removable == (1u << MERELS_D5 | 1u << MERELS_C4 | 1u << MERELS_D3));
    FAILS(merels_game_play(game, pass), ILLEGAL_MOVE, "no other move");
    OK(merels_game_play(game, removal));
    merels_game_free(game);
}

static void removals_say_why(void) {
    const struct { const char *game; merels_removal_cause cause; } due[] = {
        {"standard; d6", MERELS_CAUSE_NONE},
        {"da_san_qi; WW./..W/.BW/..B..W/.B./B../B.W w 3 3 0; g7xa1xb2 pass", MERELS_CAUSE_THIRD_LINE},
        {"el_filja; WWW/.../W.B/....../B.B/W../BB. b 0 1 0; f6", MERELS_CAUSE_COUNTED_MILLS},
        {"el_filja; WW./.../W../.....W/B.B/W../BB. b 0 1 0; f6", MERELS_CAUSE_NO_MILLS},
        {"dooz; e4 e5 f6 c4 a1 d5 g4 g7 b2 d6 g1 d1 a4 f2 d2 f4 d3 c3 c5 a7 b4 e3 d7 b6", MERELS_CAUSE_BOARD_FULL},
        {"standard,blocked=remove; BWB/.../.../W....W/.W./.../WBB w 0 0 0; d3-d2", MERELS_CAUSE_BLOCKED}};
    for (int i = 0; i < 6; i++) {
        merels_game *game;
        OK(merels_game_parse(due[i].game, &game));
        EXPECT(described(game).removal_due == due[i].cause);
        merels_game_free(game);
    }
}

static void rules_and_boards_can_be_listed(void) {
    merels_preset preset = {.size = sizeof preset};
    merels_option option = {.size = sizeof option};
    merels_board board;
    merels_point point, points[24];
    merels_point_set set, lines[20];
    int32_t x, y;
    EXPECT(merels_preset_count() == 16 && merels_option_count() == 18);
    for (uint32_t i = 0; i < merels_preset_count(); i++) {
        OK(merels_preset_get(i, &preset));
        GIVES(merels_rules_text(preset.name, TEXT), preset.name);
    }
    for (uint32_t i = merels_option_count(); i-- > 0;) {
        OK(merels_option_get(i, &option));
        GIVES(merels_rules_value("standard", option.name, TEXT), option.default_value);
    }
    EXPECT(option.kind == MERELS_OPTION_CHOICE && !strcmp(option.choices, "nine,twelve,six,three"));
    FAILS(merels_option_get(18, &option), BAD_ARGUMENT, "18");

    OK(merels_rules_board("morabaraba", &board));
    OK(merels_board_points(board, points, 24, &length));
    EXPECT(board == MERELS_BOARD_TWELVE && points[3] == MERELS_B6);
    OK(merels_board_lines(board, lines, 20, &length));
    EXPECT(lines[0] == (1u << MERELS_A7 | 1u << MERELS_D7 | 1u << MERELS_G7));
    OK(merels_board_edges(board, NULL, 0, &length));
    OK(merels_board_neighbours(board, MERELS_A7, &set));
    EXPECT(length == 40 && set == (1u << MERELS_D7 | 1u << MERELS_A4 | 1u << MERELS_B6));
    OK(merels_point_coordinates(MERELS_F2, &x, &y));
    OK(merels_point_at(x, y, &point));
    EXPECT(x == 5 && y == 5 && point == MERELS_F2);
    FAILS(merels_point_at(1, 0, &point), NOT_FOUND, "(1, 0)");
    FAILS(merels_board_lines(-1, lines, 20, &length), BAD_ARGUMENT, "-1 is not a board");
}

static void positions_and_games(void) {
    merels_position *position, *copy;
    merels_position_info held = {.size = sizeof held};
    merels_game_info info = {.size = sizeof info};
    merels_game *game;
    merels_move move;
    OK(merels_position_with_first("six", MERELS_BLACK, &position));
    OK(merels_position_copy(position, &copy));
    OK(merels_move_parse("d6", &move));
    OK(merels_position_play(copy, move));
    OK(merels_position_describe(copy, &held));
    EXPECT(held.pieces[MERELS_BLACK] == 1u << MERELS_D6 && held.hands[MERELS_BLACK] == 5 && held.side_to_move == MERELS_WHITE);
    OK(merels_game_from_position(position, &game));
    OK(merels_game_play(game, move));
    OK(merels_game_offer_draw(game, MERELS_BLACK));
    OK(merels_game_accept_draw(game, MERELS_WHITE));
    OK(merels_game_describe(game, &info));
    GIVES(merels_outcome_text(info.outcome, TEXT), "Draw: the players agreed");
    OK(merels_game_undo(game));
    OK(merels_game_describe(game, &info));
    EXPECT(info.moves == 0 && info.undone_moves == 1 && info.draw_offer == MERELS_NO_SIDE);
    merels_game_free(game), merels_position_free(position), merels_position_free(copy);
}

static void stored_forms_open(void) {
    merels_game *game;
    merels_position *position;
    merels_record *record;
    uint8_t bytes[11];
    size_t size = read_file("position-v1.bin");
    OK(merels_position_from_bytes("standard", (const uint8_t *)file, size, &position));
    GIVES(merels_position_text(position, TEXT), "WW./BBB/.../....../W.B/.../... b 5 4 258");
    OK(merels_position_to_bytes(position, bytes, sizeof bytes, &length));
    EXPECT(!memcmp(bytes, file, size));
    merels_position_free(position);

    read_file("game-v1.json");
    OK(merels_game_from_json(file, &game));
    file[read_file("game-v1.txt") - 1] = 0;
    GIVES(merels_game_text(game, TEXT), file);
    merels_game_free(game);
    FAILS(merels_game_from_json("{\"version\": 2}", &game), BAD_DATA, "version 2");
    EXPECT(!strcmp(merels_last_error_code(), "unknown_version"));

    read_file("record-v1.json");
    OK(merels_record_read(file, NULL, 0, &record));
    FAILS(merels_record_set_tag(record, "Result", "*"), BAD_DATA, "Result");
    GIVES(merels_record_tag(record, "white", TEXT), "Zo\xc3\xab");
    read_file("record-v1.pgn");
    GIVES(merels_record_write(record, MERELS_FORMAT_PGN, TEXT), file);
    merels_record_free(record);
    FAILS(merels_record_read("1. d6 *\n\n1. d6 d6 *", NULL, 1, &record), BAD_DATA, "line 3");
    FAILS(merels_record_read("1. d6 *", NULL, 1, &record), NOT_FOUND, "no game 1");
}

static void events_are_the_latest_actions(void) {
    merels_session *session;
    const merels_move opening = MERELS_PLACE(MERELS_D6);
    size_t count;
    OK(merels_session_new("standard", NULL, &session));
    OK(merels_session_play(session, opening));
    OK(merels_session_drag(session, MERELS_NO_POINT, MERELS_NO_POINT));
    EXPECT(!merels_session_event_count(session, &count) && count == 0);
    OK(merels_session_tap(session, MERELS_F4));
    OK(merels_session_set_locked(session, MERELS_BLACK, 1));
    EXPECT(!merels_session_event_count(session, &count) && count == 2);
    FAILS(merels_session_play(session, opening), ILLEGAL_MOVE, "occupied");
    EXPECT(!merels_session_event_count(session, &count) && count == 0);
    OK(merels_session_tap(session, MERELS_B4));
    FAILS(merels_session_drag(session, 99, MERELS_A1), BAD_ARGUMENT, "99");
    EXPECT(!merels_session_event_count(session, &count) && count == 0);
    merels_session_free(session);
}

static void readers_go_on_after_a_bad_game(void) {
    const char *games = "[White \"Zo\xeb\"]\n1. d6 *\n\n[White \"Bo\"]\n1. f4 *";
    merels_reader *reader;
    merels_record *record;
    OK(merels_reader_new(games, NULL, &reader));
    FAILS(merels_reader_next(reader, NULL), NULL_POINTER, "out");
    FAILS(merels_reader_next(reader, &record), BAD_DATA, "cannot be decoded");
    OK(merels_reader_next(reader, &record));
    GIVES(merels_record_tag(record, "White", TEXT), "Bo");
    merels_record_free(record);
    FAILS(merels_reader_next(reader, &record), NOT_FOUND, "no more games");
    merels_reader_free(reader);
    OK(merels_record_read(games, NULL, 1, &record));
    merels_record_free(record);
    FAILS(merels_record_read(games, NULL, 2, &record), NOT_FOUND, "no game 2");

    snprintf(file, sizeof file, "%s/record-v1.pgn", folder);
    OK(merels_reader_open(file, "six", &reader));
    OK(merels_reader_next(reader, &record));
    GIVES(merels_record_tag(record, "Black", TEXT), "Bo");
    merels_record_free(record), merels_reader_free(reader);
    FAILS(merels_reader_open("no such file", NULL, &reader), IO_ERROR, "no such file");
}

// What White gains by a win now, after an earlier match at this time.
static double gain_after_a_match_at(int64_t time) {
    merels_title title = {.size = sizeof title};
    merels_standing white = {.size = sizeof white}, black;
    merels_awards awards = {.size = sizeof awards};
    merels_match played = {.size = sizeof played, .result = MERELS_RESULT_DRAW, .time = time};
    OK(merels_title_init_mill(&title));
    OK(merels_standing_init(&white));
    white.deviation = 50, black = white;
    OK(merels_settle(&title, &played, &white, &black, &awards));
    played.result = MERELS_RESULT_WHITE_WINS, played.time = 1800000000000;
    FAILS(merels_settle(&title, &played, &white, &black, &awards), BAD_MATCH, "not milliseconds");
    played.time /= 1000;
    OK(merels_settle(&title, &played, &white, &black, &awards));
    return awards.rating_change[MERELS_WHITE];
}

static void an_omitted_time_is_no_time(void) {
    EXPECT(gain_after_a_match_at(0) == gain_after_a_match_at(-1));
    EXPECT(gain_after_a_match_at(0) < 10 && gain_after_a_match_at(1) > 100);
}

// Returns its argument if its games finish and it never sees another thread's error.
static void *play_alone(void *bad_move) {
    merels_bot *bot;
    int is_right = merels_bot_new("random", 1, &bot) == MERELS_OK;
    for (int round = 0; round < 50; round++) {
        merels_game *game;
        merels_move move;
        is_right &= merels_game_new("six", NULL, &game) == MERELS_OK;
        while (merels_bot_choose(bot, game, &move) == MERELS_OK) {
            is_right &= merels_game_play_text(game, bad_move) == MERELS_BAD_TEXT;
            is_right &= merels_game_play(game, move) == MERELS_OK && strstr(merels_last_error(), bad_move);
        }
        is_right &= !strcmp(merels_last_error_code(), "game_over");
        merels_game_free(game);
    }
    merels_bot_free(bot);
    return is_right ? bad_move : NULL;
}

static void threads_keep_to_themselves(void) {
    static char words[2][8] = {"first", "second"};
    pthread_t threads[2];
    void *answer;
    for (int i = 0; i < 2; i++) EXPECT(!pthread_create(&threads[i], NULL, play_alone, words[i]));
    for (int i = 0; i < 2; i++) EXPECT(!pthread_join(threads[i], &answer) && answer == words[i]);
}

static void *raise_stop(void *stop) { return merels_stop_stop(stop) == MERELS_OK ? stop : NULL; }

static void bots_think_in_slices_and_stop(void) {
    merels_game *game;
    merels_bot *whole, *sliced, *endless;
    merels_move expected, move;
    FAILS(merels_bot_new("level:11", 1, &whole), BAD_TEXT, "from 1 to 10");
    OK(merels_game_new("standard", NULL, &game));
    OK(merels_bot_new("level:8", 1, &whole));
    OK(merels_bot_new("level:8", 1, &sliced));
    FAILS(merels_bot_best_move(sliced, &move), REFUSED, "not started");
    OK(merels_bot_choose(whole, game, &expected));
    OK(merels_bot_start(sliced, game));
    int slices = 0;
    for (int32_t is_done = 0; !is_done; slices++) OK(merels_bot_think(sliced, 0, &is_done));
    OK(merels_bot_best_move(sliced, &move));
    EXPECT(slices > 10 && !memcmp(&move, &expected, sizeof move));

    merels_stop *stop;
    pthread_t thread;
    OK(merels_stop_new(&stop));
    OK(merels_bot_new("search:depth=60", 1, &endless));
    OK(merels_bot_start(endless, game));
    EXPECT(!pthread_create(&thread, NULL, raise_stop, stop));
    OK(merels_bot_finish(endless, stop));
    EXPECT(!pthread_join(thread, NULL));
    OK(merels_bot_best_move(endless, &move));
    OK(merels_game_play(game, move));
    merels_stop_free(stop);
    merels_bot_free(endless);
    merels_bot_free(sliced);
    merels_bot_free(whole);
    merels_game_free(game);
}

static void analysts_give_hints(void) {
    merels_game *game;
    merels_analyst *analyst;
    merels_hint hint = {.size = sizeof hint};
    merels_move line[16], corner = MERELS_PLACE(MERELS_C3), taken = MERELS_PLACE(MERELS_C5);
    merels_slip slip;
    FAILS(merels_analyst_new("greedy", &analyst), BAD_TEXT, "no scores");
    OK(merels_analyst_new("search", &analyst));
    OK(merels_game_new("three", "WW./BB./... w 1 1 0", &game));
    OK(merels_analyst_start(analyst, game, 2));
    OK(merels_analyst_finish(analyst, NULL));
    EXPECT(merels_analyst_hint_count(analyst, &length) == MERELS_OK && length == 2);
    OK(merels_analyst_hint(analyst, 0, &hint));
    EXPECT(hint.whole_move.to == MERELS_E5 && hint.kind == MERELS_EVALUATION_WIN && !strcmp(hint.text, "win in 1"));
    EXPECT(merels_analyst_line(analyst, 0, line, 16, &length) == MERELS_OK && length == 1 && line[0].to == MERELS_E5);
    FAILS(merels_analyst_hint(analyst, 2, &hint), BAD_ARGUMENT, "the count is 2");
    EXPECT(merels_analyst_review(analyst, game, corner, &slip) == MERELS_OK && slip == MERELS_SLIP_BLUNDER);
    FAILS(merels_analyst_review(analyst, game, taken, &slip), ILLEGAL_MOVE, "c5");
    merels_analyst_free(analyst);
    merels_game_free(game);
}

static void a_json_call_is_made_once(void) {
    merels_object *game = NULL;
    FAILS(merels_object_new("{\"kind\": \"game\", \"rules\": \"six,pieces=2\"}", &game), BAD_RULES, "3 to 12");
    FAILS(merels_object_new("{\"kind\": \"chess\"}", &game), BAD_ARGUMENT, "unknown kind");
    FAILS(merels_object_new(NULL, &game), NULL_POINTER, "request is NULL");
    EXPECT(!game);
    merels_object_free(NULL);

    OK(merels_object_new("{\"kind\": \"game\"}", &game));
    OK(merels_object_call(game, "{\"kind\": \"play\", \"move\": \"d6\"}"));
    OK(merels_object_call(game, "{\"kind\": \"play\", \"move\": \"f4\"}"));
    OK(merels_object_call(game, "{\"kind\": \"undo\"}"));
    OK(merels_object_reply(game, NULL, 0, &length));
    EXPECT(length == 4);
    FAILS(merels_object_reply(game, text, 4, &length), SHORT_BUFFER, "5 are needed");
    GIVES(merels_object_reply(game, TEXT), "\"f4\"");
    FAILS(merels_object_call(game, "{\"kind\": \"play\", \"move\": \"d6\"}"), ILLEGAL_MOVE, "occupied");
    GIVES(merels_object_reply(game, TEXT), "");
    FAILS(merels_object_call(game, "{\"kind\": \"undo\", \"twice\": true}"), BAD_ARGUMENT, "twice");
    OK(merels_object_call(game, "{\"kind\": \"undo\"}"));
    GIVES(merels_object_reply(game, TEXT), "\"d6\"");
    merels_object_free(game);
}

int main(int argc, char **argv) {
    EXPECT(argc == 2 && !*merels_last_error());
    folder = argv[1];
    bad_arguments_change_nothing();
    buffers_are_whole_or_untouched();
    structs_carry_their_size();
    older_structs_are_filled_to_their_size();
    moves_have_kinds();
    games_pass_only_when_told();
    removals_say_why();
    rules_and_boards_can_be_listed();
    positions_and_games();
    stored_forms_open();
    events_are_the_latest_actions();
    readers_go_on_after_a_bad_game();
    an_omitted_time_is_no_time();
    threads_keep_to_themselves();
    bots_think_in_slices_and_stop();
    analysts_give_hints();
    a_json_call_is_made_once();
    printf("%d passed, 0 failed\n", checks);
    return 0;
}
