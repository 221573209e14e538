// merels for C++17: handles that free themselves, and failures as exceptions.
// For whatever this leaves out, pass get() to merels.h inside merels::check.

#ifndef MERELS_HPP
#define MERELS_HPP

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "merels.h"

namespace merels {

// A failed call, which has changed nothing.
class Error : public std::runtime_error {
public:
    explicit Error(merels_status failure)
        : std::runtime_error(merels_last_error()), status(failure), code(merels_last_error_code()) {}

    merels_status status;
    std::string code;
};

inline void check(merels_status status) {
    if (status != MERELS_OK) throw Error(status);
}

// A struct with its size set, ready to be filled.
template <class T> T sized() {
    T value{};
    value.size = sizeof value;
    return value;
}

// Calls a function that ends in (array, capacity, count), with an array that is long enough.
template <class T, class... Parameters, class... Arguments>
std::vector<T> list(merels_status (*function)(Parameters...), Arguments... arguments) {
    size_t count = 0;
    check(function(arguments..., nullptr, 0, &count));
    std::vector<T> items(count + 1);
    check(function(arguments..., items.data(), items.size(), &count));
    items.resize(count);
    return items;
}

// The same for text.
template <class Function, class... Arguments> std::string text(Function function, Arguments... arguments) {
    const auto letters = list<char>(function, arguments...);
    return {letters.begin(), letters.end()};
}

inline std::string to_string(merels_move move) {
    return move.to == MERELS_NO_POINT ? "" : text(merels_move_text, move);
}
inline std::string to_string(merels_outcome outcome) { return text(merels_outcome_text, outcome); }
inline bool contains(merels_point_set set, merels_point point) { return point < 32 && (set >> point & 1); }

// Owns one handle. It can be moved, and a call on what is left behind throws.
template <class T, void (*Free)(T *)> class Handle {
public:
    T *get() { return pointer_.get(); }
    const T *get() const { return pointer_.get(); }

protected:
    template <class... Parameters, class... Arguments>
    explicit Handle(merels_status (*make)(Parameters...), Arguments... arguments) {
        T *made = nullptr;
        check(make(arguments..., &made));
        pointer_.reset(made);
    }

private:
    struct Deleter {
        void operator()(T *pointer) const { Free(pointer); }
    };
    std::unique_ptr<T, Deleter> pointer_;
};

class Game : public Handle<merels_game, merels_game_free> {
public:
    explicit Game(const std::string &rules = "standard") : Handle(merels_game_new, rules.c_str(), nullptr) {}
    Game(const std::string &rules, const std::string &position)
        : Handle(merels_game_new, rules.c_str(), position.c_str()) {}
    Game(const std::string &rules, std::nullptr_t) : Game(rules) {}
    Game(const Game &other) : Handle(merels_game_copy, other.get()) {}
    Game(Game &&) = default;
    Game &operator=(Game &&) = default;
    Game &operator=(const Game &other) { return *this = Game(other); }

    static Game from_json(const std::string &json) { return Game(merels_game_from_json, json.c_str()); }
    std::string to_json() const { return text(merels_game_to_json, get()); }

    std::string position() const { return text(merels_game_position_text, get()); }
    std::vector<merels_move> moves() const { return list<merels_move>(merels_game_moves, get()); }
    std::vector<merels_move> legal_moves() const { return list<merels_move>(merels_game_legal_moves, get()); }
    bool is_over() const { return info().outcome.result != MERELS_RESULT_UNFINISHED; }

    merels_game_info info() const {
        auto described = sized<merels_game_info>();
        check(merels_game_describe(get(), &described));
        return described;
    }

    void play(merels_move move) { check(merels_game_play(get(), move)); }
    void play(const std::string &move) { check(merels_game_play_text(get(), move.c_str())); }
    void undo() { check(merels_game_undo(get())); }
    void redo() { check(merels_game_redo(get())); }
    void resign(merels_side side) { check(merels_game_resign(get(), side)); }
    void time_out(merels_side side) { check(merels_game_time_out(get(), side)); }
    void abandon(merels_side side) { check(merels_game_abandon(get(), side)); }
    void offer_draw(merels_side side) { check(merels_game_offer_draw(get(), side)); }
    void accept_draw(merels_side side) { check(merels_game_accept_draw(get(), side)); }
    void decline_draw(merels_side side) { check(merels_game_decline_draw(get(), side)); }

private:
    friend class Session;
    template <class From> Game(merels_status (*make)(From, merels_game **), From from) : Handle(make, from) {}
};

// Each action returns its events.
class Session : public Handle<merels_session, merels_session_free> {
public:
    using Events = std::vector<merels_event>;

    explicit Session(const Game &from = Game()) : Handle(merels_session_from_game, from.get()) {}

    static Session from_json(const std::string &json) { return Session(json.c_str()); }
    std::string to_json() const { return text(merels_session_to_json, get()); }
    Game game() const { return Game(merels_session_game, get()); }
    void set_locked(merels_side side, bool locked) { check(merels_session_set_locked(get(), side, locked)); }

    merels_view view() const {
        auto seen = sized<merels_view>();
        check(merels_session_view(get(), &seen));
        return seen;
    }

    Events tap(merels_point point) { return events(merels_session_tap(get(), point)); }
    Events drag(merels_point from, merels_point to) { return events(merels_session_drag(get(), from, to)); }
    Events play(merels_move move) { return events(merels_session_play(get(), move)); }
    Events play_as(merels_side side, uint64_t number, merels_move move) {
        return events(merels_session_play_as(get(), side, number, move));
    }
    Events adopt(const Game &servers) { return events(merels_session_adopt(get(), servers.get())); }
    Events undo() { return events(merels_session_undo(get())); }
    Events redo() { return events(merels_session_redo(get())); }
    Events resign(merels_side side) { return events(merels_session_resign(get(), side)); }
    Events time_out(merels_side side) { return events(merels_session_time_out(get(), side)); }
    Events abandon(merels_side side) { return events(merels_session_abandon(get(), side)); }
    Events offer_draw(merels_side side) { return events(merels_session_offer_draw(get(), side)); }
    Events accept_draw(merels_side side) { return events(merels_session_accept_draw(get(), side)); }
    Events decline_draw(merels_side side) { return events(merels_session_decline_draw(get(), side)); }
    Events reopen() { return events(merels_session_reopen(get())); }

private:
    explicit Session(const char *json) : Handle(merels_session_from_json, json) {}

    Events events(merels_status status) const {
        check(status);
        size_t count = 0;
        check(merels_session_event_count(get(), &count));
        Events all(count, sized<merels_event>());
        for (size_t index = 0; index < count; index++) check(merels_session_event(get(), index, &all[index]));
        return all;
    }
};

// Tells a bot or an analyst on another thread to answer now. Use a new one for each move.
class Stop : public Handle<merels_stop, merels_stop_free> {
public:
    Stop() : Handle(merels_stop_new) {}

    void stop() const { check(merels_stop_stop(get())); }
};

class Bot : public Handle<merels_bot, merels_bot_free> {
public:
    Bot(const std::string &name, uint64_t seed) : Handle(merels_bot_new, name.c_str(), seed) {}

    merels_move choose(const Game &game) {
        merels_move move{};
        check(merels_bot_choose(get(), game.get(), &move));
        return move;
    }

    void start(const Game &game) { check(merels_bot_start(get(), game.get())); }

    bool think(uint32_t milliseconds) {
        int32_t is_done = 0;
        check(merels_bot_think(get(), milliseconds, &is_done));
        return is_done != 0;
    }

    merels_move finish(const Stop &stop = Stop()) {
        check(merels_bot_finish(get(), stop.get()));
        return best_move();
    }

    merels_move best_move() const {
        merels_move move{};
        check(merels_bot_best_move(get(), &move));
        return move;
    }
};

class Analyst : public Handle<merels_analyst, merels_analyst_free> {
public:
    explicit Analyst(const std::string &name = "search") : Handle(merels_analyst_new, name.c_str()) {}

    // The best moves, the best first.
    std::vector<merels_hint> analyse(const Game &game, size_t lines = 1, const Stop &stop = Stop()) {
        size_t count = 0;
        check(merels_analyst_start(get(), game.get(), lines));
        check(merels_analyst_finish(get(), stop.get()));
        check(merels_analyst_hint_count(get(), &count));
        std::vector<merels_hint> hints(count, sized<merels_hint>());
        for (size_t index = 0; index < count; index++) check(merels_analyst_hint(get(), index, &hints[index]));
        return hints;
    }

    std::vector<merels_move> line(size_t index) const { return list<merels_move>(merels_analyst_line, get(), index); }
};

}  // namespace merels

#endif
