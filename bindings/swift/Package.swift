// swift-tools-version:5.9

import Foundation
import PackageDescription

// A release brings the library for Apple's systems. Otherwise pkg-config finds an installed one.
#if os(macOS)
    let hasFramework = FileManager.default.fileExists(
        atPath: Context.packageDirectory + "/CMerels.xcframework")
#else
    let hasFramework = false
#endif

let package = Package(
    name: "Merels",
    products: [.library(name: "Merels", targets: ["Merels"])],
    targets: [
        hasFramework
            ? .binaryTarget(name: "CMerels", path: "CMerels.xcframework")
            : .systemLibrary(name: "CMerels", pkgConfig: "merels"),
        .target(name: "Merels", dependencies: ["CMerels"]),
        .executableTarget(name: "TapGame", dependencies: ["Merels"]),
        .testTarget(name: "MerelsTests", dependencies: ["Merels"]),
    ]
)
