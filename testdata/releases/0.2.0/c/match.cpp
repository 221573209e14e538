// Taps, a save in mid-turn, a hint, a game between bots, and its settlement.

#include <iostream>

#include <merels.hpp>

int main() {
    merels::Session session{merels::Game("tabletop")};
    const merels_point taps[] = {MERELS_A7, MERELS_B6, MERELS_D7, MERELS_D6, MERELS_G7};
    for (merels_point point : taps) session.tap(point);

    // The app is killed with a capture pending, and comes back.
    session = merels::Session::from_json(session.to_json());
    if (!merels::contains(session.view().capturable, MERELS_D6)) return 1;
    std::cout << "White plays " << merels::to_string(session.tap(MERELS_D6).back().whole_move) << '\n';

    merels::Game game = session.game();
    try {
        game.play("a7");
    } catch (const merels::Error &error) {
        std::cout << error.code << ": " << error.what() << '\n';
    }

    const merels_hint hint = merels::Analyst("level:7").analyse(game).front();
    std::cout << "Black might try " << merels::to_string(hint.whole_move) << " (" << hint.text << ")\n";

    merels::Bot bots[] = {{"level:6", 1}, {"random", 2}};
    while (!game.is_over()) {
        merels::Bot &bot = bots[game.info().side_to_move];
        bot.start(game);
        while (!bot.think(4)) continue;  // A game would draw a frame here.
        game.play(bot.best_move());
        game.make_forced_passes();  // Regional rules have them, and a bot need not be asked.
    }
    std::cout << merels::to_string(game.info().outcome) << " after " << game.moves().size() << " moves\n";

    auto title = merels::sized<merels_title>();
    auto played = merels::sized<merels_match>();
    auto white = merels::sized<merels_standing>();
    auto awards = merels::sized<merels_awards>();
    merels::check(merels_title_init_mill(&title));
    merels::check(merels_standing_init(&white));
    merels::check(merels_game_match(game.get(), MERELS_MODE_ONLINE, &played));
    auto black = white;
    merels::check(merels_settle(&title, &played, &white, &black, &awards));
    std::cout << "White earns " << awards.points[MERELS_WHITE] << " points\n";
}
