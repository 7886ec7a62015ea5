#include "rigid/store/bodies/shape_store.h"

#include <algorithm>
#include <set>
#include <utility>

#include "shapes/figures.h"
#include "shapes/flattening.h"

namespace scree {

ShapeStore::ShapeKey ShapeStore::keyOf(const BodyDef& body) {
    return {body.shape.geometry, body.motion == Motion::Dynamic && hasTriangles(body.shape)};
}

ShapeStore::ModelKey ShapeStore::modelKeyOf(const BodyDef& body) {
    if (body.model) {
        return {body.model.get(), false};
    }
    return {body.shape.geometry.get(), keyOf(body).second && body.shape.type != ShapeType::Mesh};
}

void ShapeStore::attach(const BodyDef& body, BodyExtras& extras) {
    if (const ShapeKey key = keyOf(body); key.first) {
        if (const auto [cooked, isNew] = shapes_.try_emplace(key, memory_); isNew) {
            try {
                partsOf(*key.first, key.second).cookInto(cooked->second, memory_, isOnHost_);
            } catch (...) {
                shapes_.erase(cooked);
                throw;
            }
        }
        extras.cooked = reinterpret_cast<const CookedShape*>(shapes_.at(key).data());
    }
    if (body.model || body.shape.geometry) {
        const ModelEntry& entry = body.model ? entryOf(body.model) : entryOf(modelKeyOf(body));
        extras.model = entry.model;
        extras.modelBound = entry.bound;
    }
    if (isDrawn_) {
        drawModel(body, extras);
    }
}

void ShapeStore::drawModel(const BodyDef& body, BodyExtras& extras) {
    if (!body.model && body.shape.geometry) {
        ModelEntry& entry = entryOf(modelKeyOf(body));
        if (!models_[entry.model - 1]) {
            fill(entry, modelOf(body));
        }
        extras.modelBound = entry.bound;
    }
}

u32 ShapeStore::modelOfWheel(const WheelDef& wheel) {
    std::shared_ptr<const Model>& model = wheelModels_[{wheel.radius, wheel.width}];
    if (!model) {
        model = wheelModel(wheel.radius, wheel.width);
    }
    return entryOf(model).model;
}

ShapeStore::ModelEntry& ShapeStore::entryOf(ModelKey key) {
    if (!modelEntries_.contains(key)) {
        if (freeModelNumbers_.empty()) {
            models_.emplace_back();
            freeModelNumbers_.push_back(static_cast<u32>(models_.size()));
        }
        modelEntries_[key] = {freeModelNumbers_.back(), 0};
        freeModelNumbers_.pop_back();
    }
    return modelEntries_.at(key);
}

const ShapeStore::ModelEntry& ShapeStore::entryOf(const std::shared_ptr<const Model>& model) {
    const ModelKey key{model.get(), false};
    if (!modelEntries_.contains(key)) {
        validate(*model);
        fill(entryOf(key), model);
    }
    return modelEntries_.at(key);
}

void ShapeStore::fill(ModelEntry& entry, std::shared_ptr<const Model> model) {
    entry.bound = model->bound();
    models_[entry.model - 1] = std::move(model);
    published_.reset();
}

void ShapeStore::keepOnly(std::span<const BodyDef> bodies) {
    std::set<ShapeKey> usedShapes;
    std::set<ModelKey> usedModels;
    for (const BodyDef& body : bodies) {
        if (body.model || body.shape.geometry) {
            usedShapes.insert(keyOf(body));
            usedModels.insert(modelKeyOf(body));
        }
        for (const WheelDef& wheel : body.wheels) {
            usedModels.emplace(wheelModels_[{wheel.radius, wheel.width}].get(), false);
        }
    }
    std::erase_if(wheelModels_, [&](const auto& entry) { return !usedModels.contains({entry.second.get(), false}); });
    std::erase_if(shapes_, [&](const auto& entry) { return !usedShapes.contains(entry.first); });
    for (const auto& [key, entry] : modelEntries_) {
        if (!usedModels.contains(key)) {
            models_[entry.model - 1].reset();
            freeModelNumbers_.push_back(entry.model);
            published_.reset();
        }
    }
    std::erase_if(modelEntries_, [&](const auto& entry) { return !usedModels.contains(entry.first); });
    // The entries are in the order of their addresses, on which the numbers in a frame must not depend.
    std::ranges::sort(freeModelNumbers_);
    if (modelEntries_.empty()) {
        models_.clear();
        freeModelNumbers_.clear();
    }
    kept_ = shapes_.size() + modelEntries_.size();
}

std::shared_ptr<const ModelList> ShapeStore::models() {
    if (!published_) {
        published_ = std::make_shared<const ModelList>(models_);
    }
    return published_;
}

}  // namespace scree
