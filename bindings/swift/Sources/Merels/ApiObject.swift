@_exported import CMerels
import Foundation

/// A failed call, which has changed nothing.
public struct MerelsError: LocalizedError, CustomStringConvertible {
    /// The stable name of the cause, such as "occupied", for translating.
    public let code: String
    public let description: String

    public var errorDescription: String? { description }
}

/// Throws unless a function of merels.h has succeeded.
public func check(_ status: merels_status) throws {
    guard status != MERELS_OK else { return }
    throw MerelsError(
        code: String(cString: merels_last_error_code()),
        description: String(cString: merels_last_error()))
}

/// A session, a part of the coach, a client or anything else that takes requests. Use it on one
/// thread at a time.
public final class ApiObject {
    private var handle: OpaquePointer?

    /// An object such as a "session", with arguments such as ["rules": "six"].
    public init(_ kind: String, _ arguments: [String: Any] = [:]) throws {
        try check(merels_object_new(Self.request(kind, arguments), &handle))
    }

    deinit { merels_object_free(handle) }

    /// Makes a call, and gives its reply as JSON.
    public func json(_ kind: String, _ arguments: [String: Any] = [:]) throws -> Data {
        try check(merels_object_call(handle, Self.request(kind, arguments)))
        var length = 0
        try check(merels_object_reply(handle, nil, 0, &length))
        var reply = [CChar](repeating: 0, count: length + 1)
        try check(merels_object_reply(handle, &reply, reply.count, &length))
        return Data(bytes: reply, count: length)
    }

    /// The same as plain data, which can be another call's argument.
    @discardableResult
    public func call(_ kind: String, _ arguments: [String: Any] = [:]) throws -> Any {
        try JSONSerialization.jsonObject(with: json(kind, arguments), options: .fragmentsAllowed)
    }

    /// The same as a type of yours, with any of the reply's fields, in camel case.
    public func call<Reply: Decodable>(
        _ kind: String, _ arguments: [String: Any] = [:], as type: Reply.Type
    ) throws -> Reply {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return try decoder.decode(type, from: json(kind, arguments))
    }

    private static func request(_ kind: String, _ arguments: [String: Any]) throws -> String {
        let request = arguments.merging(["kind": kind]) { $1 }
        // On Apple's systems, writing any other would end the program.
        guard JSONSerialization.isValidJSONObject(request) else {
            throw MerelsError(code: "bad_request", description: "a request holds only plain data")
        }
        return String(decoding: try JSONSerialization.data(withJSONObject: request), as: UTF8.self)
    }
}
