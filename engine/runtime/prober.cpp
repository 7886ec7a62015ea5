#include "runtime/prober.h"

#include <algorithm>
#include <array>
#include <bit>

#include "runtime/validation.h"

namespace scree {

StepData Prober::settled() {
    queue_.awaitAll();
    StepData data = queue_.views();
    data.bodies.push = nullptr;
    return data;
}

/// Runs the probe until its answer fits: with more room, or past `most` with a smaller ball.
template <class T, class Probe>
std::vector<T> Prober::collect(u32 count, Probe probe, List<T> Probe::*list, u32 most) {
    constexpr std::size_t kLeastBytes = 1U << 16U;
    Memory& memory = backend_.memory();
    size_.resize(1);
    answers_.resize(std::max(answers_.capacity(), kLeastBytes));
    while (true) {
        const auto room = static_cast<u32>(answers_.capacity() / sizeof(T));
        probe.*list = {reinterpret_cast<T*>(answers_.data()), size_.data(), room};
        backend_.edit(2, ClearWords{reinterpret_cast<u32*>(size_.data())});
        backend_.edit(count, probe);
        const u64 size = memory.read(size_.data(), 1).front();
        if constexpr (requires { probe.ball; }) {
            if (size > most && probe.ball.radius > 1e-6F) {
                probe.ball.radius *= 0.9F * std::cbrt(static_cast<float>(most) / static_cast<float>(size));
                continue;
            }
        }
        if (size <= room) {
            return memory.read((probe.*list).items, std::min<u64>(size, most));
        }
        answers_.resize(size * sizeof(T) * 5 / 4);
    }
}

std::optional<RayHit> Prober::castRay(const Ray& ray) {
    validate(ray);
    const Vec3 direction = glm::normalize(glm::dvec3(toVec3(ray.direction)));
    const CastRay probe{settled().bodies, toVec3(ray.origin), direction, lesser(ray.length, 0.5F * kFar), {}};
    const std::vector<SlotHit> hits = collect(table_.size(), probe, &CastRay::hits);
    const auto nearest =
        std::ranges::min_element(hits, {}, [](const SlotHit& hit) { return std::pair(hit.stop.distance, hit.slot); });
    if (nearest == hits.end()) {
        return std::nullopt;
    }
    const auto [distance, normal] = nearest->stop;
    return RayHit{table_.idAt(nearest->slot), toFloat3(mad(direction, distance, probe.origin)), toFloat3(normal),
                  distance};
}

std::vector<BodyId> Prober::bodiesWithin(const Ball& ball) {
    validate(ball);
    const FindWithin probe{settled().bodies, ball, {}};
    std::vector<BodyId> ids;
    for (const u32 slot : collect(table_.size(), probe, &FindWithin::slots)) {
        ids.push_back(table_.idAt(slot));
    }
    std::ranges::sort(ids, {}, &BodyId::index);
    return ids;
}

std::optional<Bounds> Prober::extent() {
    const BodyArrays bodies = settled().bodies;
    std::array<u32, 6> bits{};
    const Buffer<u32> most(backend_.memory(), bits);
    backend_.edit(table_.size(), MeasureExtent{bodies, most.data()});
    most.download(bits);
    const auto at = [&](std::size_t i) {
        return std::bit_cast<float>(bits[i] >> 31U != 0 ? bits[i] << 1U >> 1U : ~bits[i]);
    };
    return bits[0] == 0 ? std::nullopt : std::optional(Bounds{{-at(3), -at(4), -at(5)}, {at(0), at(1), at(2)}});
}

std::vector<ContactInfo> Prober::contacts(u32 onlySlot, const Ball& ball, u32 most) {
    const StepData data = settled();
    backend_.edit(mapPresentSlots(data, table_.size()));
    std::vector<ContactInfo> found =
        collect(data.room.pairs, ListContacts{lastPairsOf(data), onlySlot, ball, {}}, &ListContacts::found, most);
    for (ContactInfo& contact : found) {
        contact.bodyA = table_.idAt(contact.bodyA.index);
        contact.bodyB = table_.idAt(contact.bodyB.index);
    }
    std::ranges::sort(found, {},
                      [](const ContactInfo& c) { return std::tuple(c.bodyA.index, c.bodyB.index, c.colour, c.force); });
    return found;
}

std::vector<ContactInfo> Prober::contactsOf(BodyId id) {
    queue_.awaitAll();
    return contacts(table_.slotOf(id), {}, kNone);
}

std::vector<ContactInfo> Prober::contactsWithin(const Ball& ball, u32 most) {
    validate(ball);
    return contacts(kNone, ball, most);
}

std::vector<GridBounds> Prober::boundsWithin(const Ball& ball, u32 most) {
    validate(ball);
    const StepData data = settled();
    return collect(table_.size(), ListBounds{data.bodies, data.settings, ball, {}}, &ListBounds::found, most);
}

std::vector<TriggerOverlap> Prober::triggerOverlaps() {
    const StepData data = settled();
    backend_.edit(mapPresentSlots(data, table_.size()));
    std::vector<TriggerOverlap> found =
        collect(data.room.detailed ? data.room.pairs : 0, ListOverlaps{lastPairsOf(data), data.settings, {}},
                &ListOverlaps::found);
    for (TriggerOverlap& overlap : found) {
        overlap = {table_.idAt(overlap.trigger.index), table_.idAt(overlap.other.index)};
    }
    std::ranges::sort(found, {}, [](const TriggerOverlap& o) { return std::pair(o.trigger.index, o.other.index); });
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace scree
