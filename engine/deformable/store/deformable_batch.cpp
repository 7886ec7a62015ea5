#include "deformable/store/deformable_batch.h"

namespace scree::soft {
namespace {

/// One list of all objects. One that is shorter than `sizeOf(object)` is filled up with `blank`.
template <class T, class SizeOf>
std::vector<T> joined(std::span<const Progress> progress, std::vector<T> Progress::*list, const SizeOf& sizeOf,
                      const T& blank = {}) {
    std::vector<T> all;
    for (std::size_t i = 0; i < progress.size(); ++i) {
        const std::size_t end = all.size() + sizeOf(i);
        all.insert(all.end(), (progress[i].*list).begin(), (progress[i].*list).end());
        all.resize(end, blank);
    }
    return all;
}

template <class T>
std::vector<T> slice(const std::vector<T>& all, u32 first, std::size_t count) {
    return all.empty() ? all
                       : std::vector<T>(all.begin() + first, all.begin() + first + static_cast<std::ptrdiff_t>(count));
}

}  // namespace

template <class T>
const T* DeformableBatch::upload(const std::vector<T>& items) {
    return items.empty()
               ? nullptr
               : reinterpret_cast<const T*>(buffers_.emplace_back(memory_, std::as_bytes(std::span(items))).data());
}

template <class T>
void DeformableBatch::uploadState(T* DeformableArrays::*column, const std::vector<T>& items) {
    for (DeformableArrays& arrays : views_) {
        arrays.*column = const_cast<T*>(upload(items));
    }
}

DeformableBatch::DeformableBatch(Memory& memory, std::span<const Deformable> deformables,
                                 std::span<const Progress> progress)
    : memory_(memory) {
    CookedMesh mesh;
    for (const Deformable& deformable : deformables) {
        mesh.append(*deformable.mesh);
    }
    objects_ = mesh.objects;
    attach(deformables, mesh);
    uploadMesh(mesh);
    views_[1] = views_[0];
    uploadProgress(progress, mesh);
}

void DeformableBatch::attach(std::span<const Deformable> deformables, CookedMesh& mesh) {
    std::vector<Anchor> anchors;
    for (std::size_t i = 0; i < deformables.size(); ++i) {
        for (const Attachment& attachment : deformables[i].def->attachments) {
            for (std::size_t k = 0; k < attachment.points.size(); ++k) {
                const u32 point = objects_[i].points.begin + attachment.points[k];
                mesh.rest[point].anchor = static_cast<u32>(anchors.size());
                anchors.push_back({toVec3(attachment.anchors[k]), point, static_cast<u32>(attachedBodies_.size())});
            }
            attachedBodies_.push_back(attachment.body);
        }
    }
    attachedSlots_.assign(attachedBodies_.size(), kNone);
    views_[0].anchorCount = static_cast<u32>(anchors.size());
    views_[0].anchors = upload(anchors);
    views_[0].slotOfAttachment = upload(attachedSlots_);
}

void DeformableBatch::uploadMesh(CookedMesh& mesh) {
    const ListsOfPoints corners = cornersOfPoints(mesh);
    const ListsOfPoints primitives = primitivesOfPoints(mesh);
    for (std::size_t i = 0; i < mesh.rest.size(); ++i) {
        mesh.rest[i].firstPrimitive = primitives.first[i];
        mesh.rest[i].primitiveCount = primitives.first[i + 1] - primitives.first[i];
    }
    DeformableArrays& arrays = views_[0];
    arrays.objectCount = static_cast<u32>(mesh.objects.size());
    arrays.pointCount = static_cast<u32>(mesh.rest.size());
    arrays.elementCount = mesh.elementCount();
    arrays.primitiveCount = static_cast<u32>(mesh.primitives.size());
    arrays.cornerCount = cornerCountOf(mesh);
    arrays.objects = upload(mesh.objects);
    arrays.rest = upload(mesh.rest);
    arrays.primitives = upload(mesh.primitives);
    arrays.primitivesOfPoints = upload(primitives.items);
    arrays.elements = elementsOf(mesh);
    arrays.elements.links = upload(mesh.links);
    arrays.elements.bends = upload(mesh.bends);
    arrays.elements.shells = upload(mesh.shells);
    arrays.elements.tetrahedra = upload(mesh.tetrahedra);
    arrays.elements.firstCornerOfPoint = upload(corners.first);
    arrays.elements.cornersOfPoints = upload(corners.items);
}

void DeformableBatch::uploadProgress(std::span<const Progress> progress, const CookedMesh& mesh) {
    const auto pointsOf = [&](std::size_t i) { return objects_[i].points.size(); };
    const auto anyHas = [&](auto list) {
        return std::ranges::any_of(progress, [&](const Progress& each) { return !(each.*list).empty(); });
    };
    std::vector<Position> positions = joined(progress, &Progress::positions, pointsOf);
    std::vector<ObjectState> states;
    for (u32 object = 0; object < objects_.size(); ++object) {
        states.push_back(progress[object].state);
        for (u32 i = objects_[object].points.begin; i < objects_[object].points.end; ++i) {
            positions[i].object = object;
        }
    }
    uploadState(&DeformableArrays::states, states);
    uploadState(&DeformableArrays::positions, positions);
    uploadState(&DeformableArrays::motions, joined(progress, &Progress::motions, pointsOf));
    uploadState(&DeformableArrays::histories, joined(progress, &Progress::histories, pointsOf));
    if (uses(Integrator::Implicit)) {
        uploadState(&DeformableArrays::accelerations, joined(progress, &Progress::accelerations, pointsOf));
    }
    const auto mainElementsOf = [&](std::size_t i) { return objects_[i].elements.size() - objects_[i].bendCount; };
    for (DeformableArrays& arrays : views_) {
        if (anyHas(&Progress::tears)) {
            arrays.tearFlagCount = mesh.tearFlagCount;
            arrays.elements.tears = const_cast<u32*>(upload(joined(progress, &Progress::tears, mainElementsOf)));
        }
        if (anyHas(&Progress::plastic)) {
            const auto tetrahedraOf = [&](std::size_t i) { return objects_[i].isSolid() ? mainElementsOf(i) : 0; };
            arrays.plasticCount = static_cast<u32>(mesh.tetrahedra.size());
            arrays.elements.plastic =
                const_cast<Axes*>(upload(joined(progress, &Progress::plastic, tetrahedraOf, identity())));
        }
    }
}

DeformableArrays DeformableBatch::view(u32 copy) const {
    return views_.at(copy);
}

bool DeformableBatch::uses(Integrator integrator) const {
    return std::ranges::count(objects_, integrator, &Object::integrator) > 0;
}

bool DeformableBatch::hasPressure() const {
    return std::ranges::any_of(objects_, [](const Object& object) { return object.pressure != 0; });
}

std::vector<Progress> DeformableBatch::read(u32 copy, std::span<const Deformable> deformables) const {
    const DeformableArrays& arrays = views_.at(copy);
    const auto download = [&]<class T>(const T* items, u32 count) {
        return items == nullptr ? std::vector<T>() : memory_.read(items, count);
    };
    const std::vector<ObjectState> states = download(arrays.states, arrays.objectCount);
    const Progress all{{},
                       download(arrays.positions, arrays.pointCount),
                       download(arrays.motions, arrays.pointCount),
                       download(arrays.histories, arrays.pointCount),
                       download(arrays.accelerations, arrays.pointCount),
                       download(arrays.elements.tears, arrays.tearFlagCount),
                       download(arrays.elements.plastic, arrays.plasticCount)};
    std::vector<Progress> progress;
    for (std::size_t i = 0; i < objects_.size(); ++i) {
        const Object& object = objects_[i];
        const DeformableDef& def = *deformables[i].def;
        const auto pointsOf = [&](const auto& list) { return slice(list, object.points.begin, object.points.size()); };
        progress.push_back(
            {states[i], pointsOf(all.positions), pointsOf(all.motions), pointsOf(all.histories),
             pointsOf(all.accelerations),
             mayBeTorn(def) ? slice(all.tears, object.firstTearFlag, def.elementCount()) : std::vector<u32>(),
             mayHaveFlowed(def) ? slice(all.plastic, object.firstOfKind, def.elementCount()) : std::vector<Axes>()});
    }
    return progress;
}

void DeformableBatch::locateBodies(const BodyTable& bodies) {
    std::vector<u32> slots(attachedBodies_.size());
    std::ranges::transform(attachedBodies_, slots.begin(),
                           [&](BodyId id) { return bodies.contains(id) ? bodies.slotOf(id) : kNone; });
    if (slots != attachedSlots_) {
        memory_.write(const_cast<u32*>(views_[0].slotOfAttachment), slots);
        attachedSlots_ = std::move(slots);
    }
}

}  // namespace scree::soft
