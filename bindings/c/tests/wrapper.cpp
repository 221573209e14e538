// The C++ header: what it takes for a move, passes and removals, and its reader.

#include <cstdlib>
#include <iostream>

#include <merels.hpp>

static int checks;

#define EXPECT(condition) \
    ((condition) ? (void)checks++ : (std::cout << "line " << __LINE__ << ": " #condition "\n", std::exit(1)))

// Whether play takes the literal that MERELS_A7 is, which a pointer's overload would too.
template <class T, class = void> constexpr bool plays_a_bare_point = false;
template <class T> constexpr bool plays_a_bare_point<T, decltype(void(std::declval<T &>().play(MERELS_A7)))> = true;
static_assert(!plays_a_bare_point<merels::Game> && !plays_a_bare_point<merels::Session>);

template <class Call> static std::string failure_of(Call call) {
    try {
        call();
    } catch (const merels::Error &error) {
        return error.code;
    } catch (const std::invalid_argument &error) {
        return error.what();
    }
    return "none";
}

int main() {
    merels::Game game("lasker");
    const int corner = MERELS_A7;
    game.play(MERELS_PLACE(MERELS_D6));
    game.play(MERELS_PLACE(corner));
    game.play(MERELS_SHIFT(MERELS_D6, MERELS_D5));
    game.play(std::string("g1"));
    EXPECT(merels::text(merels_game_text, game.get()).find("d6 a7 d6-d5 g1") != std::string::npos);
    EXPECT(merels::Session().play(MERELS_PLACE(MERELS_D6)).size() == 2);
    EXPECT(failure_of([&] { game.play(static_cast<const char *>(nullptr)); }) == "null_pointer");
    EXPECT(failure_of([&] { game.play(std::string("b4\0junk", 7)); }) == "the text has a NUL in it");

    merels::Game counted("el_filja", "WWW/.../W.B/....../B.B/W../BB. b 0 1 0");
    EXPECT(merels::kind_of(merels::Session(counted).view().last_move) == MERELS_MOVE_NONE);
    counted.play("f6");
    EXPECT(counted.position_info().removal_due == MERELS_CAUSE_COUNTED_MILLS);
    EXPECT(failure_of([&] { counted.play(MERELS_PASS); }) == "cannot_pass");
    counted.play(MERELS_REMOVAL(MERELS_A1));
    EXPECT(counted.position_info().must_pass && counted.make_forced_passes() == 1);
    const auto moves = counted.moves();
    EXPECT(merels::to_string(moves[1]) == "xa1" && merels::kind_of(moves[1]) == MERELS_MOVE_REMOVAL);
    EXPECT(merels::to_string(moves[2]) == "pass" && merels::kind_of(moves[2]) == MERELS_MOVE_PASS);

    merels::Record record(game);
    record.set_tag("White", "Ada");
    merels::Reader reader("1. d6 d6 *\n" + record.write(MERELS_FORMAT_PGN));
    EXPECT(failure_of([&] { reader.next(); }) == "occupied");
    const auto read = reader.next();
    EXPECT(read->tag("white") == "Ada" && !read->tag("Black") && read->warnings().empty());
    EXPECT(read->to_game().position() == game.position() && !reader.next());
    EXPECT(failure_of([] { merels::Reader::open("no such file"); }) == "io");

    merels::Object session(R"({"kind": "session_of", "game": )" + game.to_json() + "}");
    EXPECT(session.call(R"({"kind": "offer_draw", "side": "white"})") == R"([{"kind":"draw_offered","side":"white"}])");
    EXPECT(failure_of([&] { session.call(R"({"kind": "play", "move": "a7"})"); }) == "occupied");
    std::cout << checks << " passed, 0 failed\n";
}
