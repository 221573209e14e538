// merels for C++17: handles that free themselves, and failures as exceptions.
// For whatever this leaves out, pass get() to merels.h inside merels::check.
//
// Where exceptions are off, or MERELS_NO_EXCEPTIONS is defined, a failed call gives false, nothing or
// a handle that is false, and merels::take_error() says why.

#ifndef MERELS_HPP
#define MERELS_HPP

#include <cstddef>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "merels.h"

#if !defined(MERELS_NO_EXCEPTIONS) && !defined(__cpp_exceptions) && !defined(_CPPUNWIND)
#define MERELS_NO_EXCEPTIONS
#endif

// Unreal has a macro of this name.
#pragma push_macro("check")
#undef check

namespace merels {
// The two forms have different symbols, so that one program can hold both.
#ifdef MERELS_NO_EXCEPTIONS
inline namespace unthrowing {
#else
inline namespace throwing {
#endif

// A failed call, which has changed nothing.
class Error : public std::runtime_error {
public:
    explicit Error(merels_status failure) : Error(failure, merels_last_error_code(), merels_last_error()) {}
    Error(merels_status failure, const char *name, const char *message)
        : std::runtime_error(message), status(failure), code(name) {}

    merels_status status;
    std::string code;
};

#ifdef MERELS_NO_EXCEPTIONS
inline std::optional<Error> &pending_error() {
    thread_local std::optional<Error> error;
    return error;
}

// This thread's first failure since it last asked. Later ones often only follow from that.
inline std::optional<Error> take_error() { return std::exchange(pending_error(), std::nullopt); }

inline void fail(Error error) {
    if (!pending_error()) pending_error() = std::move(error);
}
#else
inline void fail(Error error) { throw error; }
#endif

inline bool check(merels_status status) {
    if (status != MERELS_OK) fail(Error(status));
    return status == MERELS_OK;
}

// A string for the length of a call. A std::string would take the number 0, which is the point a7,
// for a null pointer, and would hand C only what comes before a NUL.
class Text {
public:
    Text(const char *text) : text_(text) {}
    Text(const std::string &text) : text_(text.c_str()) {
        if (text.find('\0') == std::string::npos) return;
#ifdef MERELS_NO_EXCEPTIONS
        fail(Error(MERELS_BAD_UTF8, "bad_utf8", "the text has a NUL in it"));
        text_ = "\xff";  // so that the call fails too
#else
        throw std::invalid_argument("the text has a NUL in it");
#endif
    }
    template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>> Text(T) = delete;

    const char *c_str() const { return text_; }

private:
    const char *text_;
};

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
    if (!check(function(arguments..., nullptr, 0, &count))) return {};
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
inline constexpr merels_move no_move = {MERELS_NO_POINT, MERELS_NO_POINT, MERELS_NO_POINT, MERELS_NO_POINT};
inline merels_move_kind kind_of(merels_move move) {
    merels_move_kind kind = MERELS_MOVE_NONE;
    check(merels_move_get_kind(move, &kind));
    return kind;
}
inline std::string to_string(merels_outcome outcome) { return text(merels_outcome_text, outcome); }
inline bool contains(merels_point_set set, merels_point point) { return point < 32 && (set >> point & 1); }

// Owns one handle. It can be moved, and a call on what is left behind fails.
template <class T, void (*Free)(T *)> class Handle {
public:
    T *get() { return pointer_.get(); }
    const T *get() const { return pointer_.get(); }
    explicit operator bool() const { return pointer_ != nullptr; }

protected:
    explicit Handle(T *made) : pointer_(made) {}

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
    explicit Game(Text rules = "standard") : Handle(merels_game_new, rules.c_str(), nullptr) {}
    Game(Text rules, Text position) : Handle(merels_game_new, rules.c_str(), position.c_str()) {}
    Game(Text rules, std::nullptr_t) : Game(rules) {}
    Game(const Game &other) : Handle(merels_game_copy, other.get()) {}
    Game(Game &&) = default;
    Game &operator=(Game &&) = default;
    Game &operator=(const Game &other) { return *this = Game(other); }

    static Game from_json(Text json) { return Game(merels_game_from_json, json.c_str()); }
    std::string to_json() const { return text(merels_game_to_json, get()); }

    std::string position() const { return text(merels_game_position_text, get()); }
    std::vector<merels_move> moves() const { return list<merels_move>(merels_game_moves, get()); }
    std::vector<merels_move> legal_moves() const { return list<merels_move>(merels_game_legal_moves, get()); }
    bool is_over() const { return info().outcome.result != MERELS_RESULT_UNFINISHED || !*this; }

    merels_game_info info() const {
        auto described = sized<merels_game_info>();
        check(merels_game_describe(get(), &described));
        return described;
    }

    // What the present position holds: its pieces and marks, and whether a removal or a pass is due.
    merels_position_info position_info() const {
        merels_position *made = nullptr;
        check(merels_game_position(get(), &made));
        const std::unique_ptr<merels_position, decltype(&merels_position_free)> present(made, merels_position_free);
        auto described = sized<merels_position_info>();
        check(merels_position_describe(present.get(), &described));
        return described;
    }

    // A game never passes by itself. This says how many passes it made.
    size_t make_forced_passes() {
        size_t count = 0;
        check(merels_game_make_forced_passes(get(), &count));
        return count;
    }

    bool play(merels_move move) { return check(merels_game_play(get(), move)); }
    bool play(Text move) { return check(merels_game_play_text(get(), move.c_str())); }
    bool undo() { return check(merels_game_undo(get())); }
    bool redo() { return check(merels_game_redo(get())); }
    bool resign(merels_side side) { return check(merels_game_resign(get(), side)); }
    bool time_out(merels_side side) { return check(merels_game_time_out(get(), side)); }
    bool abandon(merels_side side) { return check(merels_game_abandon(get(), side)); }
    bool offer_draw(merels_side side) { return check(merels_game_offer_draw(get(), side)); }
    bool accept_draw(merels_side side) { return check(merels_game_accept_draw(get(), side)); }
    bool decline_draw(merels_side side) { return check(merels_game_decline_draw(get(), side)); }

private:
    friend class Record;
    friend class Session;
    template <class From> Game(merels_status (*make)(From, merels_game **), From from) : Handle(make, from) {}
};

// Each action returns its events, with those of the passes that it forces.
class Session : public Handle<merels_session, merels_session_free> {
public:
    using Events = std::vector<merels_event>;

    explicit Session(const Game &from = Game()) : Handle(merels_session_from_game, from.get()) {}

    static Session from_json(Text json) { return Session(json.c_str()); }
    std::string to_json() const { return text(merels_session_to_json, get()); }
    Game game() const { return Game(merels_session_game, get()); }
    bool set_locked(merels_side side, bool locked) { return check(merels_session_set_locked(get(), side, locked)); }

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
        if (!check(status)) return {};
        size_t count = 0;
        check(merels_session_event_count(get(), &count));
        Events all(count, sized<merels_event>());
        for (size_t index = 0; index < count; index++) check(merels_session_event(get(), index, &all[index]));
        return all;
    }
};

// A game with its tags, comments and variations.
class Record : public Handle<merels_record, merels_record_free> {
public:
    explicit Record(const Game &game) : Handle(merels_record_from_game, game.get()) {}

    Game to_game() const { return Game(merels_record_to_game, get()); }
    // What was untidy when it was read, a line each.
    std::string warnings() const { return text(merels_record_warnings, get()); }
    std::string write(merels_format format) const { return text(merels_record_write, get(), format); }
    bool set_tag(Text name, Text value) { return check(merels_record_set_tag(get(), name.c_str(), value.c_str())); }

    std::optional<std::string> tag(Text name) const {
        size_t length = 0;
        if (merels_record_tag(get(), name.c_str(), nullptr, 0, &length) == MERELS_NOT_FOUND) return std::nullopt;
        return text(merels_record_tag, get(), name.c_str());
    }

private:
    friend class Reader;
    explicit Record(merels_record *made) : Handle(made) {}
};

// The games of some text or a file, one at a time.
class Reader : public Handle<merels_reader, merels_reader_free> {
public:
    explicit Reader(Text games, Text rules = "standard") : Reader(merels_reader_new, games, rules) {}
    static Reader open(Text path, Text rules = "standard") { return Reader(merels_reader_open, path, rules); }

    // Nothing after the last game. A bad one fails, and the next call goes on after it.
    std::optional<Record> next() {
        merels_record *made = nullptr;
        const merels_status status = merels_reader_next(get(), &made);
        if (status == MERELS_NOT_FOUND || (!check(status) && !*this)) return std::nullopt;
        return Record(made);
    }

private:
    Reader(decltype(merels_reader_new) make, Text source, Text rules) : Handle(make, source.c_str(), rules.c_str()) {}
};

// Tells a bot or an analyst on another thread to answer now. Use a new one for each move.
class Stop : public Handle<merels_stop, merels_stop_free> {
public:
    Stop() : Handle(merels_stop_new) {}

    bool stop() const { return check(merels_stop_stop(get())); }
};

class Bot : public Handle<merels_bot, merels_bot_free> {
public:
    Bot(Text name, uint64_t seed) : Handle(merels_bot_new, name.c_str(), seed) {}

    merels_move choose(const Game &game) {
        merels_move move = no_move;
        check(merels_bot_choose(get(), game.get(), &move));
        return move;
    }

    bool start(const Game &game) { return check(merels_bot_start(get(), game.get())); }

    bool think(uint32_t milliseconds) {
        int32_t is_done = 0;
        return !check(merels_bot_think(get(), milliseconds, &is_done)) || is_done != 0;
    }

    merels_move finish(const Stop &stop = Stop()) {
        check(merels_bot_finish(get(), stop.get()));
        return best_move();
    }

    merels_move best_move() const {
        merels_move move = no_move;
        check(merels_bot_best_move(get(), &move));
        return move;
    }
};

class Analyst : public Handle<merels_analyst, merels_analyst_free> {
public:
    explicit Analyst(Text name = "search") : Handle(merels_analyst_new, name.c_str()) {}

    // The best moves, the best first.
    std::vector<merels_hint> analyse(const Game &game, size_t lines = 1, const Stop &stop = Stop()) {
        size_t count = 0;
        if (!check(merels_analyst_start(get(), game.get(), lines))) return {};
        check(merels_analyst_finish(get(), stop.get()));
        check(merels_analyst_hint_count(get(), &count));
        std::vector<merels_hint> hints(count, sized<merels_hint>());
        for (size_t index = 0; index < count; index++) check(merels_analyst_hint(get(), index, &hints[index]));
        return hints;
    }

    std::vector<merels_move> line(size_t index) const { return list<merels_move>(merels_analyst_line, get(), index); }
};

// A session, a part of the coach, a client or anything else that takes requests as JSON.
class Object : public Handle<merels_object, merels_object_free> {
public:
    explicit Object(Text request) : Handle(merels_object_new, request.c_str()) {}

    std::string call(Text request) {
        return check(merels_object_call(get(), request.c_str())) ? text(merels_object_reply, get()) : "";
    }
};

}  // inline namespace
}  // namespace merels

#pragma pop_macro("check")

#endif
