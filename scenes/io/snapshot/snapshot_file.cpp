#include "scenes/io/snapshot/snapshot_file.h"

#include <fmt/format.h>
#include <zlib.h>

#include <set>

#include "scenes/io/error_context.h"
#include "scenes/io/snapshot/legacy_snapshot.h"
#include "scenes/io/snapshot/records.h"
#include "scenes/model/deformable_places.h"
#include "scenes/model/joint_places.h"
#include "scree/scene_properties.h"

namespace scree {

// clang-format off

template <> inline constexpr auto kProperties<ContactEvent> = PropertyTable("touch", "A contact that has not ended",
    property(&ContactEvent::type, "type"),
    property(&ContactEvent::bodyA, "body_a"),
    property(&ContactEvent::bodyB, "body_b"),
    property(&ContactEvent::point, "point"),
    property(&ContactEvent::normal, "normal"),
    property(&ContactEvent::impulse, "impulse"));

template <> inline constexpr auto kProperties<Snapshot> = PropertyTable("state", "What the scene's chunks do not hold",
    property(&Snapshot::step, "step"),
    property(&Snapshot::ids, "ids"),
    property(&Snapshot::freeIds, "free_ids"),
    property(&Snapshot::jointIds, "joint_ids"),
    property(&Snapshot::nextJointId, "next_joint_id"),
    property(&Snapshot::grab, "grab"),
    property(&Snapshot::touching, "touching"),
    property(&Snapshot::deformableIds, "deformable_ids"),
    property(&Snapshot::nextDeformableId, "next_deformable_id"),
    property(&Snapshot::pointGrab, "point_grab"),
    property(&Snapshot::fluidIds, "fluid_ids"),
    property(&Snapshot::nextFluidId, "next_fluid_id"));

template <> inline constexpr auto kProperties<Ending> = PropertyTable("ending", "Where a recording stops",
    property(&Ending::step, "step"),
    property(&Ending::hash, "hash"));

// clang-format on

namespace {

constexpr std::string_view kMagic = "\x89SCREE\r\n";
constexpr std::uint32_t kFirstChunkedVersion = 4;

// The chunks other than those that the rows of the scene's table name.
constexpr std::string_view kStateTag = "state";
constexpr std::string_view kEndingTag = "ending";
constexpr std::string_view kCacheTag = "cache";
constexpr std::string_view kEndTag = "end";

/// The caches of the other kinds of matter, which share the physics version of the bodies' cache.
struct FurtherCache {
    std::string_view tag;
    std::vector<std::byte> Snapshot::*bytes;
};
constexpr std::array kFurtherCaches{FurtherCache{"deformable_cache", &Snapshot::deformableCache},
                                    FurtherCache{"fluid_cache", &Snapshot::fluidCache}};

std::uint32_t checksum(std::string_view tag, std::string_view contents) {
    const auto add = [](uLong sum, std::string_view bytes) {
        return bytes.empty() ? sum : crc32_z(sum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    };
    return static_cast<std::uint32_t>(add(add(0, tag), contents));
}

template <class WriteContents>
void writeChunk(RecordWriter& file, std::string_view tag, const WriteContents& writeContents) {
    file.write(tag);
    const std::size_t header = file.bytes.size();
    file(std::uint64_t{0}, std::uint32_t{0});
    const std::size_t start = file.bytes.size();
    writeContents();
    const std::string_view contents = std::string_view(file.bytes).substr(start);
    ByteWriter sizeAndSum;
    sizeAndSum(std::uint64_t{contents.size()}, checksum(tag, contents));
    file.bytes.replace(header, start - header, sizeAndSum.bytes);
}

/// A length, a checksum and the contents. The two parts of formats 1 to 3 are like this too, and have no tag.
std::string_view readContents(ByteReader& file, std::string_view tag, std::string_view name) {
    std::uint64_t size = 0;
    std::uint32_t expected = 0;
    file(size, expected);
    const std::string_view contents = file.take(size);
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    expected = checksum(tag, contents);  // Or the fuzzer would never get further.
#endif
    if (checksum(tag, contents) != expected) {
        throw InputError(fmt::format("it is damaged: the checksum of its \"{}\" part is wrong", excerpt(name)));
    }
    return contents;
}

std::vector<std::byte> cacheFrom(std::string_view contents) {
    const auto bytes = std::as_bytes(std::span(contents));
    return {bytes.begin(), bytes.end()};
}

void appendCache(RecordWriter& file, std::span<const std::byte> cache) {
    file.bytes.append(reinterpret_cast<const char*>(cache.data()), cache.size());
}

/// Keeps the cache if this Scree has the physics that wrote it, and otherwise tells the user what is lost.
void readCache(std::string_view contents, Snapshot& snapshot, Scene& scene) {
    ByteReader cache(contents);
    cache(snapshot.physicsVersion);
    if (canContinue(snapshot.physicsVersion)) {
        snapshot.cache = cacheFrom(cache.take(cache.bytesLeft()));
        return;
    }
    for (const FurtherCache& further : kFurtherCaches) {
        snapshot.*further.bytes = {};
    }
    scene.note = fmt::format("the {} is of physics version {} and this is version {}, so {}",
                             scene.ending ? "recording" : "snapshot", snapshot.physicsVersion, kPhysicsVersion,
                             scene.ending ? "it plays, but its hash cannot match"
                                          : "its contacts start afresh and it will not go on bit for bit");
    if (scene.ending) {
        scene.ending->hash.clear();
    }
}

Scene readLegacyParts(ByteReader& file, std::uint32_t version) {
    const std::string_view world = readContents(file, "", "world");
    const std::string_view cache = readContents(file, "", "cache");
    file.expectEnd();
    Snapshot snapshot;
    Scene rest;
    readLegacyWorld(world, version, snapshot, rest);
    readCache(cache, snapshot, rest);
    validate(snapshot);
    // The script is checked beside an empty world at the same step, which saves a second pass over the bodies.
    rest.snapshot = std::make_shared<const Snapshot>(Snapshot{.step = snapshot.step});
    validate(rest);
    Scene scene = captureScene(std::move(snapshot), {}, rest.emitters, rest.script);
    scene.ending = rest.ending;
    scene.note = rest.note;
    return scene;
}

/// Gives the state its bodies, joints, deformables, fluids and settings from the scene, and the scene that snapshot.
void attachSnapshot(Scene& scene, Snapshot state) {
    if (state.ids.size() != scene.bodies.size()) {
        throw InputError("it is damaged: it does not have one id for each body");
    }
    if (state.deformableIds.size() != scene.deformables.size()) {
        throw InputError("it is damaged: it does not have one id for each deformable");
    }
    if (state.fluidIds.size() != scene.fluids.size()) {
        throw InputError("it is damaged: it does not have one id for each fluid");
    }
    const BodyPlaces places(state);
    state.bodies.reserve(state.ids.size());
    for (const BodyId id : state.ids) {
        state.bodies.push_back(scene.bodies[places.toScene(id).index]);
    }
    state.joints = scene.jointDefs();
    renameBodies(state.joints, [&](BodyId place) { return places.toSnapshot(place); });
    state.couplings = couplingsById(scene.couplings, state.jointIds);
    state.deformables = withBodiesRenamed(scene.deformables, [&](BodyId place) { return places.toSnapshot(place); });
    state.fluids = scene.fluids;
    state.physics = scene.physics;
    state.fields = scene.fields;
    state.materialPairs = scene.materialPairs;
    validate(state);
    scene.snapshot = std::make_shared<const Snapshot>(std::move(state));
}

bool readSceneChunk(RecordReader& records, std::string_view tag, std::string_view contents, Scene& scene) {
    bool isKnown = false;
    forEachProperty<Scene>([&](const auto& row) {
        if (tag == row.key) {
            records.readChunk(contents, scene.*row.member, row);
            isKnown = true;
        }
    });
    return isKnown;
}

Scene readChunks(ByteReader& file) {
    Scene scene;
    Snapshot state;
    std::string_view cache;
    RecordReader records;
    std::set<std::string_view> tags;
    while (!tags.contains(kEndTag)) {
        std::uint32_t tagSize = 0;
        file(tagSize);
        const std::string_view tag = file.take(tagSize);
        const std::string_view contents = readContents(file, tag, tag);
        if (!tags.insert(tag).second) {
            throw InputError(fmt::format("it is damaged: it has two \"{}\" parts", excerpt(tag)));
        }
        if (tag == kStateTag) {
            records.readChunk(contents, state);
        } else if (tag == kEndingTag) {
            records.readChunk(contents, scene.ending.emplace());
        } else if (tag == kCacheTag) {
            cache = contents;
        } else if (const auto* further = std::ranges::find(kFurtherCaches, tag, &FurtherCache::tag);
                   further != kFurtherCaches.end()) {
            state.*further->bytes = cacheFrom(contents);
        } else if (tag != kEndTag && !readSceneChunk(records, tag, contents, scene)) {
            refuseUnknown(tag);
        }
    }
    file.expectEnd();
    if (tags.contains(kStateTag)) {
        readCache(cache, state, scene);
        attachSnapshot(scene, std::move(state));
    }
    validate(scene);
    return scene;
}

}  // namespace

bool looksLikeSnapshot(std::string_view bytes) {
    return bytes.starts_with(kMagic.substr(0, 2));
}

std::string encodeSnapshot(const Scene& scene) {
    validate(scene);
    RecordWriter file;
    file.bytes = kMagic;
    file(kSnapshotVersion);
    forEachProperty<Scene>([&](const auto& row) {
        if (!isIdentical(scene.*row.member, defaultsOf<Scene>().*row.member)) {
            writeChunk(file, row.key, [&] { file.write(scene.*row.member); });
        }
    });
    if (scene.ending) {
        writeChunk(file, kEndingTag, [&] { file.write(*scene.ending); });
    }
    if (const Snapshot* snapshot = scene.snapshot.get()) {
        writeChunk(file, kStateTag, [&] { file.write(*snapshot); });
        writeChunk(file, kCacheTag, [&] {
            file(snapshot->physicsVersion);
            appendCache(file, snapshot->cache);
        });
        for (const FurtherCache& further : kFurtherCaches) {
            if (!(snapshot->*further.bytes).empty()) {
                writeChunk(file, further.tag, [&] { appendCache(file, snapshot->*further.bytes); });
            }
        }
    }
    writeChunk(file, kEndTag, [] {});
    return std::move(file.bytes);
}

Scene decodeSnapshot(std::string_view bytes, std::string_view source) {
    return naming(source, [&] {
        ByteReader file(bytes);
        if (file.take(kMagic.size()) != kMagic) {
            throw InputError("it is not a snapshot");
        }
        std::uint32_t version = 0;
        file(version);
        if (version == 0 || version > kSnapshotVersion) {
            throw InputError(fmt::format("it is a snapshot of version {}, and this Scree reads up to version {}{}",
                                         version, kSnapshotVersion,
                                         version > kSnapshotVersion ? "; it needs a newer Scree" : ""));
        }
        return version < kFirstChunkedVersion ? readLegacyParts(file, version) : readChunks(file);
    });
}

}  // namespace scree
