// Makes the calls that arrive on standard input, a line each with tabs between the arguments, and
// answers each with a line of JSON. replay.py sends it the test data, and compares.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <merels.h>

#define OK(call) ((call) == MERELS_OK ? (void)0 : (fprintf(stderr, "%s: %s\n", #call, merels_last_error()), exit(1)))
#define NAME(constant) [MERELS_##constant] = #constant

static const char *PHASES[] = {NAME(PHASE_PLACING), NAME(PHASE_MOVING), NAME(PHASE_FLYING)};
static const char *BOARDS[] = {NAME(BOARD_NINE), NAME(BOARD_TWELVE), NAME(BOARD_SIX), NAME(BOARD_THREE)};
static const char *RESULTS[] = {
    [MERELS_RESULT_UNFINISHED] = "*", [MERELS_RESULT_WHITE_WINS] = "1-0",
    [MERELS_RESULT_BLACK_WINS] = "0-1", [MERELS_RESULT_DRAW] = "1/2-1/2"};
static const char *REASONS[] = {
    NAME(REASON_NONE), NAME(REASON_TWO_PIECES), NAME(REASON_BOARD_FULL), NAME(REASON_BLOCKED),
    NAME(REASON_QUIET_LIMIT), NAME(REASON_REPETITION), NAME(REASON_RESIGNATION), NAME(REASON_TIMEOUT),
    NAME(REASON_ABANDONMENT), NAME(REASON_AGREEMENT)};
static const char *PROMPTS[] = {
    NAME(PROMPT_PLACE), NAME(PROMPT_PICK_UP), NAME(PROMPT_PLACE_OR_PICK_UP), NAME(PROMPT_DESTINATION),
    NAME(PROMPT_CAPTURE), NAME(PROMPT_WAIT), NAME(PROMPT_GAME_OVER), NAME(PROMPT_INTERVENTION),
    NAME(PROMPT_REMOVE_FOR_THIRD_LINE), NAME(PROMPT_REMOVE_FOR_COUNTED_MILLS), NAME(PROMPT_REMOVE_OWN),
    NAME(PROMPT_REMOVE_FROM_FULL_BOARD), NAME(PROMPT_REMOVE_BLOCKER), NAME(PROMPT_DEADLOCK)};
static const char *KINDS[] = {
    NAME(EVENT_OTHER), NAME(EVENT_PLACED), NAME(EVENT_PICKED_UP), NAME(EVENT_PUT_DOWN), NAME(EVENT_MOVED),
    NAME(EVENT_MILL_CLOSED), NAME(EVENT_CAPTURED), NAME(EVENT_TURN_ENDED), NAME(EVENT_PHASE_CHANGED),
    NAME(EVENT_UNDONE), NAME(EVENT_DRAW_OFFERED), NAME(EVENT_DRAW_OFFER_ENDED), NAME(EVENT_GAME_OVER),
    NAME(EVENT_REOPENED), NAME(EVENT_IGNORED), NAME(EVENT_CAPTURED_FROM_HAND), NAME(EVENT_RETURNED_TO_HAND),
    NAME(EVENT_PASSED), NAME(EVENT_FORCED_TURN_UNDONE), NAME(EVENT_MARKS_CHANGED)};

static char text[1 << 16];
static size_t length;

static const char *next(void) { return strtok(NULL, "\t\n"); }
static long long next_integer(void) { return atoll(next()); }
static merels_side next_side(void) { return strcmp(next(), "white") ? MERELS_BLACK : MERELS_WHITE; }

static merels_point next_point(void) {
    const char *name = next();
    merels_point point = MERELS_NO_POINT;
    if (strcmp(name, "hand")) OK(merels_point_parse(name, &point));
    return point;
}

static merels_move next_move(void) {
    merels_move move;
    OK(merels_move_parse(next(), &move));
    return move;
}

static const char *move_text(merels_move move) {
    if (move.to == MERELS_NO_POINT) return "";
    OK(merels_move_text(move, text, sizeof text, &length));
    return text;
}

static void print_outcome(merels_outcome outcome) {
    printf("\"result\":\"%s\",\"reason\":\"%s\"", RESULTS[outcome.result], REASONS[outcome.reason]);
}

static void run_bot(void) {
    const char *name = next(), *seed = next(), *rules = next();
    merels_bot *bot;
    merels_game *game;
    merels_move move;
    OK(merels_bot_new(name, strtoull(seed, NULL, 10), &bot));
    OK(merels_game_new(rules, NULL, &game));
    printf("\"");
    for (int left = atoi(next()); left > 0; left--) {
        OK(merels_bot_choose(bot, game, &move));
        OK(merels_game_play(game, move));
        printf("%s ", move_text(move));
    }
    puts("\"");
    merels_game_free(game);
    merels_bot_free(bot);
}

static void run_game(void) {
    const char *rules = next(), *position = next(), *move;
    merels_game *game;
    merels_move moves[MERELS_MAX_MOVES];
    merels_outcome outcome;
    size_t count;
    OK(merels_game_new(rules, strcmp(position, "-") ? position : NULL, &game));
    printf("{\"counts\":\"");
    while ((move = next())) {
        OK(merels_game_legal_moves(game, NULL, 0, &count));
        printf("%zu ", count);
        OK(merels_game_play_text(game, move));
    }
    OK(merels_game_legal_moves(game, moves, MERELS_MAX_MOVES, &count));
    printf("\",\"legal\":\"");
    for (size_t i = 0; i < count; i++) {
        OK(merels_game_check(game, moves[i]));
        printf("%s ", move_text(moves[i]));
    }
    OK(merels_game_position_text(game, text, sizeof text, &length));
    OK(merels_game_outcome(game, &outcome));
    printf("\",\"end\":\"%s\",", text);
    print_outcome(outcome);
    puts("}");
    merels_game_free(game);
}

static uint64_t perft(const merels_position *position, long long depth) {
    merels_move moves[MERELS_MAX_MOVES];
    size_t count;
    uint64_t leaves = 0;
    OK(merels_position_legal_moves(position, moves, MERELS_MAX_MOVES, &count));
    if (depth == 1) return count;
    for (size_t i = 0; i < count; i++) {
        merels_position *child;
        OK(merels_position_copy(position, &child));
        OK(merels_position_play(child, moves[i]));
        leaves += perft(child, depth - 1);
        merels_position_free(child);
    }
    return leaves;
}

static void run_perft(void) {
    const char *rules = next();
    merels_position *position;
    OK(merels_position_new(rules, next(), &position));
    printf("%" PRIu64 "\n", perft(position, next_integer()));
    merels_position_free(position);
}

static void read_standing(merels_standing *s) {
    s->size = sizeof *s;
    OK(merels_standing_init(s));
    s->rating = atof(next()), s->deviation = atof(next()), s->volatility = atof(next());
    s->last_played = next_integer(), s->points = (uint64_t)next_integer();
    s->wins = (uint32_t)next_integer(), s->draws = (uint32_t)next_integer();
    s->losses = (uint32_t)next_integer(), s->has_badge = (uint32_t)next_integer();
}

static void run_settle(void) {
    merels_title title = {.size = sizeof title};
    merels_match played = {.size = sizeof played};
    merels_awards awards = {.size = sizeof awards};
    merels_standing both[2];
    uint32_t *numbers[] = {&title.win, &title.draw, &title.loss, &title.badge_wins, &title.idle_period, &title.k};
    for (int i = 0; i < 6; i++) *numbers[i] = (uint32_t)next_integer();
    const char *system = next(), *result = next(), *mode = next();
    title.ratings = *system == 'n' ? MERELS_RATINGS_NONE : *system == 'e' ? MERELS_RATINGS_ELO : MERELS_RATINGS_GLICKO2;
    while (strcmp(RESULTS[played.result], result)) played.result++;
    played.mode = *mode == 'o' ? MERELS_MODE_ONLINE : *mode == 'c' ? MERELS_MODE_COMPUTER : MERELS_MODE_LOCAL;
    played.abandoned = (uint32_t)next_integer(), played.time = next_integer();
    read_standing(&both[0]), read_standing(&both[1]);
    if (merels_settle(&title, &played, &both[0], &both[1], &awards)) {
        printf("\"%s\"\n", merels_last_error_code());
        return;
    }
    for (int side = 0; side < 2; side++) {
        const merels_standing *s = &both[side];
        printf("%c%f,%f,%f,%" PRId64 ",%" PRIu64 ",%u,%u,%u,%u,%u,%u,%u,%f", side ? ',' : '[', s->rating,
               s->deviation, s->volatility, s->last_played, s->points, s->wins, s->draws, s->losses,
               s->has_badge, awards.points[side], awards.badge[side], awards.is_rated, awards.rating_change[side]);
    }
    puts("]");
}

static merels_status act(merels_session *session, const char *verb) {
    static const struct { const char *verb; merels_status (*call)(merels_session *, merels_side); } BY_SIDE[] = {
        {"resign", merels_session_resign}, {"time_out", merels_session_time_out},
        {"abandon", merels_session_abandon}, {"offer_draw", merels_session_offer_draw},
        {"accept_draw", merels_session_accept_draw}, {"decline_draw", merels_session_decline_draw}};
    for (int i = 0; i < 6; i++)
        if (!strcmp(verb, BY_SIDE[i].verb)) return BY_SIDE[i].call(session, next_side());
    if (!strcmp(verb, "tap")) return merels_session_tap(session, next_point());
    if (!strcmp(verb, "play")) return merels_session_play(session, next_move());
    if (!strcmp(verb, "undo")) return merels_session_undo(session);
    if (!strcmp(verb, "redo")) return merels_session_redo(session);
    if (!strcmp(verb, "reopen")) return merels_session_reopen(session);
    if (!strcmp(verb, "drag")) {
        merels_point from = next_point();
        return merels_session_drag(session, from, next_point());
    }
    if (!strcmp(verb, "play_as")) {
        merels_side side = next_side();
        uint64_t number = (uint64_t)next_integer();
        return merels_session_play_as(session, side, number, next_move());
    }
    if (strcmp(verb, "adopt")) return merels_session_set_locked(session, next_side(), !strcmp(verb, "lock"));
    merels_game *game;
    OK(merels_game_parse(next(), &game));
    merels_status status = merels_session_adopt(session, game);
    merels_game_free(game);
    return status;
}

static void print_event(const merels_event *e) {
    printf("{\"kind\":\"%s\",\"piece\":%d,\"side\":%d,\"from\":\"%s\",\"point\":\"%s\",\"number\":%" PRIu64
           ",\"phase\":\"%s\",\"lines\":[%u,%u,%u,%u],\"code\":\"%s\",\"move\":\"%s\",",
           KINDS[e->kind], e->piece, e->side, merels_point_name(e->from), merels_point_name(e->point), e->number,
           PHASES[e->phase], e->lines[0], e->lines[1], e->lines[2], e->lines[3], e->code, move_text(e->whole_move));
    printf("\"restored\":[[%d,\"%s\"],[%d,\"%s\"]],", e->restored[0], merels_point_name(e->whole_move.capture),
           e->restored[1], merels_point_name(e->whole_move.second_capture));
    printf("\"marks\":%u,", e->marks);
    print_outcome(e->outcome);
    printf("}");
}

static void print_view(const merels_view *v) {
    printf("{\"board\":\"%s\",\"move_number\":%" PRIu64 ",\"side_to_move\":%d,\"prompt\":\"%s\",\"pieces\":[%u,%u],"
           "\"hands\":[%u,%u],\"lost\":[%u,%u],\"phases\":[\"%s\",\"%s\"],\"targets\":%u,\"movable\":%u,"
           "\"capturable\":%u,\"in_mill\":%u,\"draw_offer\":%d,\"turns_until_draw\":%d,\"held\":\"%s\",",
           BOARDS[v->board], v->move_number, v->side_to_move, PROMPTS[v->prompt], v->pieces[0], v->pieces[1],
           v->hands[0], v->hands[1], v->lost[0], v->lost[1], PHASES[v->phases[0]], PHASES[v->phases[1]], v->targets,
           v->movable, v->capturable, v->in_mill, v->draw_offer, v->turns_until_draw, merels_point_name(v->held));
    printf("\"marks\":%u,\"partial_move\":\"%s\",", v->marks, move_text(v->partial_move));
    printf("\"last_move\":\"%s\",\"piece_at\":", move_text(v->last_move));
    for (int point = 0; point <= MERELS_D4; point++) printf("%c%d", point ? ',' : '[', v->piece_at[point]);
    printf("],");
    print_outcome(v->outcome);
    printf("}");
}

// Saves and resumes the session after each call, so that every moment of a turn is stored.
static void run_call(merels_session **session, const char *verb) {
    merels_view view = {.size = sizeof view};
    size_t count;
    printf("{\"error\":\"%s\",\"events\":[", act(*session, verb) ? merels_last_error_code() : "");
    OK(merels_session_event_count(*session, &count));
    for (size_t i = 0; i < count; i++) {
        merels_event event = {.size = sizeof event};
        OK(merels_session_event(*session, i, &event));
        if (i) printf(",");
        print_event(&event);
    }
    OK(merels_session_to_json(*session, text, sizeof text, &length));
    merels_session_free(*session);
    OK(merels_session_from_json(text, session));
    OK(merels_session_view(*session, &view));
    printf("],\"view\":");
    print_view(&view);
    puts("}");
}

int main(void) {
    static char line[1 << 16];
    merels_session *session = NULL;
    while (fgets(line, sizeof line, stdin)) {
        const char *verb = strtok(line, "\t\n");
        if (!strcmp(verb, "game")) run_game();
        else if (!strcmp(verb, "bot")) run_bot();
        else if (!strcmp(verb, "perft")) run_perft();
        else if (!strcmp(verb, "settle")) run_settle();
        else if (strcmp(verb, "session")) run_call(&session, verb);
        else {
            const char *rules = next();
            merels_session_free(session);
            OK(merels_session_new(rules, next(), &session));
            puts("null");
        }
        fflush(stdout);
    }
    merels_session_free(session);
    return 0;
}
