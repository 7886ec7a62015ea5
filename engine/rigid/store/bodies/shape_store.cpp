#include "rigid/store/bodies/shape_store.h"

#include <set>
#include <utility>

#include "shapes/figures.h"
#include "shapes/geometry.h"

namespace scree {

ShapeStore::ShapeKey ShapeStore::keyOf(const BodyDef& body) {
    return {body.shape.geometry, body.motion == Motion::Dynamic && hasTriangles(body.shape)};
}

void ShapeStore::attach(const BodyDef& body, BodyExtras& extras) {
    if (const ShapeKey key = keyOf(body); key.first) {
        if (!shapes_.contains(key)) {
            shapes_.try_emplace(key, memory_, key.first->form(key.second).set.cook());
        }
        extras.cooked = reinterpret_cast<const CookedShape*>(shapes_.at(key).data());
    }
    if (body.model || body.shape.geometry) {
        const ModelEntry& entry = entryOf(modelOf(body));
        extras.model = entry.model;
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

const ShapeStore::ModelEntry& ShapeStore::entryOf(const std::shared_ptr<const Model>& model) {
    if (!modelEntries_.contains(model.get())) {
        validate(*model);
        if (freeModelNumbers_.empty()) {
            models_.emplace_back();
            freeModelNumbers_.push_back(static_cast<u32>(models_.size()));
        }
        modelEntries_[model.get()] = {freeModelNumbers_.back(), model->bound()};
        models_[freeModelNumbers_.back() - 1] = model;
        freeModelNumbers_.pop_back();
        published_.reset();
    }
    return modelEntries_.at(model.get());
}

void ShapeStore::keepOnly(std::span<const BodyDef> bodies) {
    std::set<ShapeKey> usedShapes;
    std::set<const Model*> usedModels;
    for (const BodyDef& body : bodies) {
        if (body.model || body.shape.geometry) {
            usedShapes.insert(keyOf(body));
            usedModels.insert(modelOf(body).get());
        }
        for (const WheelDef& wheel : body.wheels) {
            usedModels.insert(wheelModels_[{wheel.radius, wheel.width}].get());
        }
    }
    std::erase_if(wheelModels_, [&](const auto& entry) { return !usedModels.contains(entry.second.get()); });
    std::erase_if(shapes_, [&](const auto& entry) { return !usedShapes.contains(entry.first); });
    for (u32 i = 0; i < models_.size(); ++i) {
        if (models_[i] && !usedModels.contains(models_[i].get())) {
            modelEntries_.erase(std::exchange(models_[i], nullptr).get());
            freeModelNumbers_.push_back(i + 1);
            published_.reset();
        }
    }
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
