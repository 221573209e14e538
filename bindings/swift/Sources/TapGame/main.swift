// A game by taps, against a bot that thinks in slices. Type a point, such as d6, on each line.

import Merels

struct View: Decodable {
    struct Piece: Decodable { let point, side: String }
    struct Outcome: Decodable { let winner: String?, reason: String }
    let board, prompt: String
    let pieces: [Piece]
    let targets: [String]
    let outcome: Outcome?
}

struct Geometry: Decodable {
    struct Coordinates: Decodable { let point: String, x, y: Int }
    let points: [Coordinates]
}

struct Event: Decodable { let message: String? }

func draw(_ view: View) throws {
    let geometry = try ApiObject("library").call("geometry", ["board": view.board], as: Geometry.self)
    var rows = Array(repeating: Array(repeating: " ", count: 7), count: 7)
    for spot in geometry.points {
        let side = view.pieces.first { $0.point == spot.point }?.side
        let vacant = view.targets.contains(spot.point) ? "+" : "."
        rows[spot.y][spot.x] = side?.prefix(1).uppercased() ?? vacant
    }
    for row in rows { print(row.joined(separator: " ")) }
}

func play(rules: String) throws {
    let session = try ApiObject("session", ["rules": rules])
    let opponent = try ApiObject("opponent", ["name": "level:3", "side": "black"])
    try session.call("set_locked", ["side": "black", "locked": true])
    while true {
        let view = try session.call("view", as: View.self)
        if let outcome = view.outcome {
            return print("Game over: \(outcome.winner ?? "nobody") wins, by \(outcome.reason)")
        }
        if view.prompt == "wait" {
            let seed = Int.random(in: 0..<1 << 30)
            try opponent.call("start", ["game": session.call("save_game"), "seed": seed])
            while try !opponent.call("think", ["ms": 4], as: Bool.self) {}  // draw a frame
            try session.call("act", ["action": opponent.call("action")])
            continue
        }
        try draw(view)
        print(view.prompt)
        guard let point = readLine() else { return }
        do {
            let events = try session.call("tap", ["point": point], as: [Event].self)
            for message in events.compactMap(\.message) { print(message) }
        } catch let error as MerelsError {
            print(error)
        }
    }
}

try play(rules: CommandLine.arguments.dropFirst().first ?? "standard")
