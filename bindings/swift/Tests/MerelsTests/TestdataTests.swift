// Replays the folder that TESTDATA names.

import Foundation
import Merels
import XCTest

typealias Row = [String: Any]

func read(_ name: String) throws -> String {
    guard let folder = ProcessInfo.processInfo.environment["TESTDATA"] else {
        throw XCTSkip("TESTDATA is not set")
    }
    return try String(contentsOfFile: "\(folder)/\(name)", encoding: .utf8)
}

func rows(_ name: String) throws -> [Row] {
    try read(name).split(separator: "\n").map {
        try JSONSerialization.jsonObject(with: Data($0.utf8)) as! Row
    }
}

func words(_ text: Any?) -> [String] { (text as! String).split(separator: " ").map(String.init) }

func pick(_ row: Row, _ keys: String...) -> Row { row.filter { keys.contains($0.key) } }

/// The test data's ratings are rounded, and its events have no messages.
func alike(_ found: Any?, _ expected: Any?) -> Bool {
    switch (found ?? NSNull(), expected ?? NSNull()) {
    case (let a as NSNumber, let b as NSNumber): abs(a.doubleValue - b.doubleValue) < 0.0001
    case (let a as [Any], let b as [Any]): a.count == b.count && zip(a, b).allSatisfy(alike)
    case (let a as Row, let b as Row):
        Set(a.keys).union(b.keys).subtracting(["message"]).allSatisfy { alike(a[$0], b[$0]) }
    case (let a as String, let b as String): a == b
    case (let a, let b): a is NSNull && b is NSNull
    }
}

func same(_ found: Any?, _ expected: Any?, line: UInt = #line) {
    XCTAssert(alike(found, expected), "expected \(expected ?? ""), found \(found ?? "")", line: line)
}

/// What a call gives, or else its error's code.
func attempt(_ object: ApiObject, _ kind: String, _ arguments: Row) throws -> Any {
    do { return try object.call(kind, arguments) } catch let error as MerelsError { return error.code }
}

final class TestdataTests: XCTestCase {
    func testCasesAndGames() throws {
        for row in try rows("cases.jsonl") + rows("games.jsonl") {
            let game = try ApiObject("game", pick(row, "rules", "position"))
            let legal = { try game.call("legal_moves", as: [String].self).sorted() }
            var counts: [String] = []
            for move in words(row["moves"]) {
                counts.append(String(try legal().count))
                try game.call("play", ["move": move])
            }
            same(row["legal"] == nil ? counts : try legal(), row["legal"] ?? words(row["legal_counts"]))
            same(Array(words(try game.call("position")).prefix(5)), words(row["end"]))
            same((try game.call("outcome") as? Row)?["reason"], row["reason"])
        }
    }

    func testPerftThroughTheHeader() throws {
        for line in try read("perft.tsv").split(separator: "\n").dropFirst() {
            let fields = line.split(separator: "\t").map(String.init)
            var game: OpaquePointer?
            try check(merels_game_new(fields[0], fields[1], &game))
            defer { merels_game_free(game) }
            var moves = [merels_move](repeating: merels_move(), count: Int(MERELS_MAX_MOVES))
            var (count, replies, leaves) = (0, 0, 0)
            try check(merels_game_legal_moves(game, &moves, moves.count, &count))
            for move in moves.prefix(count) {
                try check(merels_game_play(game, move))
                try check(merels_game_legal_moves(game, nil, 0, &replies))
                try check(merels_game_undo(game))
                leaves += replies
            }
            same(String(leaves), words(fields[2])[1])
        }
    }

    func testTaps() throws {
        for row in try rows("taps.jsonl") {
            var session = try ApiObject("session", pick(row, "rules", "position"))
            for step in row["calls"] as! [Row] {
                let call = words(step["call"])
                let (kind, arguments): (String, Row) =
                    switch call[0] {
                    case "lock", "unlock": ("set_locked", ["side": call[1], "locked": call[0] == "lock"])
                    case "tap": ("tap", ["point": call[1]])
                    case "play": ("play", ["move": call[1]])
                    case "drag": ("drag", ["from": call[1] == "hand" ? NSNull() : call[1], "to": call[2]])
                    case "play_as": ("play_as", ["side": call[1], "number": Int(call[2])!, "move": call[3]])
                    case "adopt": ("adopt", ["game": call.dropFirst().joined(separator: " ")])
                    default: (call[0], call.count > 1 ? ["side": call[1]] : [:])
                    }
                let reply = try attempt(session, kind, arguments)
                same(reply is NSNull ? [Any]() : reply, step["error"] as? String ?? step["events"])
                same(try session.call("view"), step["view"])
                session = try ApiObject("saved_session", ["saved": session.call("save")])
            }
        }
    }

    func testSettlementsAndTheReferee() throws {
        for row in try rows("settlements.jsonl") {
            var arguments = pick(row, "title", "before", "match")
            arguments["ratings"] = row["rating_system"]
            let settled = try attempt(ApiObject("library"), "settle", arguments)
            same(settled, row["error"] as? String ?? row["settled"])
        }
        for row in try rows("referee.jsonl") {
            let referee = try ApiObject("referee", row["new"] as! Row)
            for step in row["calls"] as! [Row] {
                let request = step["request"] as! Row
                let reply = try attempt(referee, request["kind"] as! String, request)
                let events = (reply as? [Row])?.filter { $0["kind"] as? String != "state" }
                same(events ?? reply, step["error"] ?? step["events"] ?? step["reply"])
            }
        }
    }

    func testSeededBotsAndPuzzles() throws {
        for row in try rows("bots.jsonl") {
            let game = try ApiObject("game", pick(row, "rules"))
            let bot = try ApiObject("bot", ["name": row["bot"]!, "seed": row["seed"]!])
            for move in words(row["moves"]) {
                try bot.call("start", ["game": game.call("save")])
                try bot.call("think")
                same(try bot.call("best_move"), move)
                try game.call("play", ["move": move])
            }
        }
        for row in try rows("puzzles.jsonl") {
            var arguments = pick(row, "rules", "seed")
            arguments["count"] = (row["puzzles"] as! [Any]).count
            let maker = try ApiObject("puzzle_maker", arguments)
            try maker.call("think")
            same(try maker.call("puzzles"), row["puzzles"])
        }
    }

    func testStoredFormsAndBadValues() throws {
        for (kind, name) in [("game", "game-v1"), ("session", "session-v1"), ("ladder", "ladder-v2")] {
            let text = try read("formats/\(name).json")
            let saved = try ApiObject("saved_\(kind)", ["saved": text]).call("save")
            same(saved, try JSONSerialization.jsonObject(with: Data(text.utf8)))
        }
        same(try attempt(ApiObject("session"), "tap", ["point": Date()]), "bad_request")
    }
}
