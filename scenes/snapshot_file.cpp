#include "scenes/snapshot_file.h"

#include <fmt/format.h>
#include <zlib.h>

#include "scenes/byte_stream.h"
#include "scenes/rain.h"

namespace scree {
namespace {

constexpr std::string_view kMagic = "\x89SCREE\r\n";

// The layout of version 1, as docs/formats.md gives it. Files in the wild depend on it: never change it in place.

void layOutVector(auto& stream, auto& v) {
    stream(v.x, v.y, v.z);
}

void layOutIds(auto& stream, auto& ids) {
    stream.list(ids, [&](auto& id) { stream(id.index, id.generation); });
}

void layOutBody(auto& stream, auto& body) {
    stream(body.shape.type, body.motion);
    layOutVector(stream, body.shape.halfExtents);
    stream(body.shape.radius, body.shape.halfHeight);
    layOutVector(stream, body.position);
    stream(body.rotation.x, body.rotation.y, body.rotation.z, body.rotation.w);
    layOutVector(stream, body.velocity);
    layOutVector(stream, body.angularVelocity);
    layOutVector(stream, body.surfaceVelocity);
    stream(body.density, body.friction, body.restitution, body.colour);
}

void layOutWorld(auto& stream, auto& snapshot, auto& rains) {
    layOutVector(stream, snapshot.physics.gravity);
    stream(snapshot.physics.timestep, snapshot.physics.substeps, snapshot.physics.sleep, snapshot.step);
    stream.list(snapshot.bodies, [&](auto& body) { layOutBody(stream, body); });
    layOutIds(stream, snapshot.ids);
    layOutIds(stream, snapshot.freeIds);
    stream.list(rains, [&](auto& rain) {
        layOutVector(stream, rain.centre);
        stream(rain.radius, rain.bodiesPerSecond, rain.limit, rain.seed, rain.steps, rain.poured, rain.due);
        layOutIds(stream, rain.fallen);
    });
}

std::uint32_t checksum(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

void writePart(ByteWriter& file, const std::string& part) {
    file(static_cast<std::uint64_t>(part.size()), checksum(part));
    file.bytes += part;
}

std::string_view readPart(ByteReader& file, const char* name) {
    std::uint64_t size = 0;
    std::uint32_t expected = 0;
    file(size, expected);
    const std::string_view part = file.take(size);
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    expected = checksum(part);  // Or the fuzzer would never get further.
#endif
    if (checksum(part) != expected) {
        throw InputError(fmt::format("it is damaged: the checksum of its {} part is wrong", name));
    }
    return part;
}

Scene decode(std::string_view bytes) {
    ByteReader file(bytes);
    std::uint32_t version = 0;
    if (file.take(kMagic.size()) != kMagic) {
        throw InputError("it is not a snapshot");
    }
    file(version);
    if (version != kSnapshotVersion) {
        throw InputError(fmt::format("it is a snapshot of version {}, and this Scree reads version {}{}", version,
                                     kSnapshotVersion, version > kSnapshotVersion ? "; it needs a newer Scree" : ""));
    }
    ByteReader world(readPart(file, "world"));
    const std::string_view cachePart = readPart(file, "cache");
    file.expectEnd();

    auto snapshot = std::make_shared<Snapshot>();
    std::vector<RainDef> rains;
    layOutWorld(world, *snapshot, rains);
    world.expectEnd();
    ByteReader cache(cachePart);
    cache(snapshot->physicsVersion);

    Scene scene{.physics = snapshot->physics, .bodies = snapshot->bodies, .snapshot = snapshot};
    if (snapshot->physicsVersion == kPhysicsVersion) {
        const auto rest = std::as_bytes(std::span(cachePart.substr(sizeof snapshot->physicsVersion)));
        snapshot->cache.assign(rest.begin(), rest.end());
    } else {
        scene.note = fmt::format(
            "the snapshot is of physics version {} and this is version {}, so its contacts start "
            "afresh and it will not go on bit for bit",
            snapshot->physicsVersion, kPhysicsVersion);
    }
    if (!rains.empty()) {
        validate(rains.front());
        scene.rain = rains.front();
    }
    validate(*snapshot);
    return scene;
}

}  // namespace

bool looksLikeSnapshot(std::string_view bytes) {
    return bytes.starts_with(kMagic.substr(0, 2));
}

std::string encodeSnapshot(const Snapshot& snapshot, const std::optional<RainDef>& rain) {
    const std::vector<RainDef> rains = rain ? std::vector{*rain} : std::vector<RainDef>{};
    ByteWriter world;
    layOutWorld(world, snapshot, rains);
    ByteWriter cache;
    cache(snapshot.physicsVersion);
    cache.bytes.append(reinterpret_cast<const char*>(snapshot.cache.data()), snapshot.cache.size());

    ByteWriter file{std::string(kMagic)};
    file(kSnapshotVersion);
    writePart(file, world.bytes);
    writePart(file, cache.bytes);
    return std::move(file.bytes);
}

Scene decodeSnapshot(std::string_view bytes, std::string_view source) {
    try {
        return decode(bytes);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", source, error.what()));
    }
}

}  // namespace scree
