// The C++ header as Unreal builds it: without exceptions, and with a macro named check.

#include <cstdlib>
#include <iostream>

#define check(condition) ((condition) ? (void)checks++ : (std::cout << "line " << __LINE__ << " fails\n", std::exit(1)))

#include <merels.hpp>

static int checks;

static std::string failure() {
    const auto error = merels::take_error();
    return error ? error->code : "none";
}

int main() {
    merels::Game game("six");
    check(game && game.play("d6") && failure() == "none");
    check(!game.play("d6") && failure() == "occupied" && failure() == "none" && game.moves().size() == 1);
    check(!game.play(std::string("b4\0junk", 7)) && failure() == "bad_utf8" && game.moves().size() == 1);
    check(!merels::Game("six", std::string("\0", 1)) && failure() == "bad_utf8");

    // What follows from a failure does not hide it, and no loop goes on for ever.
    merels::Game none("chess");
    merels::Bot nobody("level:99", 1);
    check(!none && none.is_over() && none.legal_moves().empty() && none.position().empty());
    check(nobody.think(1) && merels::kind_of(nobody.choose(game)) == MERELS_MOVE_NONE);
    check(merels::Analyst().analyse(none).empty() && failure() == "bad_name");

    merels::Session session(game);
    check(session.tap(MERELS_B4).size() == 2 && session.play(MERELS_PLACE(MERELS_B4)).empty() && failure() == "occupied");
    for (merels::Bot bot("level:2", 1); !game.is_over();) check(game.play(bot.choose(game)));

    merels::Reader reader("1. d6 d6 *\n\n1. d6 *");
    check(!*reader.next() && failure() == "occupied");
    check(reader.next()->to_game().moves().size() == 1 && !reader.next() && failure() == "none");
    check(!merels::Reader::open("no such file").next() && failure() == "io");
    check(merels::Object(R"({"kind": "game"})").call(R"({"kind": "dance"})").empty() && failure() == "bad_request");
    std::cout << checks << " passed, 0 failed\n";
}
