#include "scenes/io/snapshot/snapshot_file.h"

#include <fmt/format.h>
#include <zlib.h>

#include <utility>
#include "scenes/io/error_context.h"
#include "scenes/io/snapshot/record_layout.h"
#include "scenes/model/emitter.h"

namespace scree {
namespace {

constexpr std::string_view kMagic = "\x89SCREE\r\n";

void layOutWorld(auto& stream, auto& snapshot, auto& rains, auto& script, auto& ending) {
    layOutAll(stream, snapshot.physics, snapshot.step, snapshot.bodies, snapshot.ids, snapshot.freeIds, rains);
    if (stream.version > 1) {
        layOutAll(stream, snapshot.joints, snapshot.jointIds, snapshot.nextJointId, snapshot.fields, snapshot.grab,
                  script);
        stream.optional(ending, [&](auto& end) { layOutAll(stream, end.step, end.hash); });
    }
    if (stream.version > 2) {
        layOutAll(stream, snapshot.materialPairs, snapshot.touching);
    }
}

void checkScript(const Scene& scene) {
    std::uint64_t step = scene.snapshot->step;
    for (const Cue& cue : scene.script) {
        validate(cue.action);
        if (cue.step < std::exchange(step, cue.step)) {
            throw InputError("it is damaged: its actions are out of order");
        }
    }
    if (scene.ending && scene.ending->step < step) {
        throw InputError("it is damaged: it ends before its last action");
    }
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
    if (version == 0 || version > kSnapshotVersion) {
        throw InputError(fmt::format("it is a snapshot of version {}, and this Scree reads up to version {}{}", version,
                                     kSnapshotVersion, version > kSnapshotVersion ? "; it needs a newer Scree" : ""));
    }
    RecordReader world(readPart(file, "world"), version);
    const std::string_view cachePart = readPart(file, "cache");
    file.expectEnd();

    Snapshot snapshot;
    std::vector<EmitterDef> rains;
    std::vector<Cue> script;
    std::optional<Ending> ending;
    layOutWorld(world, snapshot, rains, script, ending);
    world.expectEnd();

    ByteReader cache(cachePart);
    cache(snapshot.physicsVersion);
    std::string note;
    if (canContinue(snapshot.physicsVersion)) {
        const auto rest = std::as_bytes(std::span(cachePart.substr(sizeof snapshot.physicsVersion)));
        snapshot.cache.assign(rest.begin(), rest.end());
    } else {
        note = fmt::format(
            "the snapshot is of physics version {} and this is version {}, so its contacts start afresh and it will "
            "not go on bit for bit",
            snapshot.physicsVersion, kPhysicsVersion);
    }
    validate(snapshot);
    Scene scene = captureScene(std::move(snapshot), {}, rains);
    scene.note = note;
    scene.script = std::move(script);
    scene.ending = ending;
    checkScript(scene);
    validate(SetEmitters{rains});
    return scene;
}

}  // namespace

bool looksLikeSnapshot(std::string_view bytes) {
    return bytes.starts_with(kMagic.substr(0, 2));
}

std::string encodeSnapshot(const Scene& scene) {
    if (!scene.snapshot) {
        throw InputError("only a running world can be saved as a snapshot");
    }
    const Snapshot& snapshot = *scene.snapshot;
    RecordWriter world(kSnapshotVersion);
    layOutWorld(world, snapshot, scene.emitters, scene.script, scene.ending);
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
    return naming(source, [&] { return decode(bytes); });
}

}  // namespace scree
