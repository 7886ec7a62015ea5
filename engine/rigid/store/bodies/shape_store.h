#pragma once

#include <map>
#include <memory>

#include "collision/body_shape.h"
#include "exec/memory.h"
#include "scree/frame.h"

namespace scree {

/// The cooked shapes in a backend's memory, and the models that frames name. Bodies of one shape share one of each.
/// A shape's own model is far larger than its parts, so it has only a number until the world is first drawn.
class ShapeStore {
public:
    explicit ShapeStore(Memory& memory, bool isOnHost = false) : memory_(memory), isOnHost_(isOnHost) {}

    /// Fills in where the body's shape and model are, uploading or listing them if they are new.
    void attach(const BodyDef& body, BodyExtras& extras);
    /// Makes the model of an attached body, if it waits to be made, and fills in its bound.
    void drawModel(const BodyDef& body, BodyExtras& extras);
    /// From now on `attach` makes the models too.
    void setDrawn() { isDrawn_ = true; }
    [[nodiscard]] bool isDrawn() const { return isDrawn_; }
    /// As FrameBody::model.
    u32 modelOfWheel(const WheelDef& wheel);

    /// Frees what none of these bodies uses.
    void keepOnly(std::span<const BodyDef> bodies);
    /// Whether it has doubled since the last `keepOnly`, which keeps the cost of those calls amortised.
    [[nodiscard]] bool hasDoubled() const { return shapes_.size() + modelEntries_.size() > 2 * kept_ + 64; }

    std::shared_ptr<const ModelList> models();

private:
    using ShapeKey = std::pair<std::shared_ptr<const Geometry>, bool>;
    /// A Model, or a Geometry and whether it is drawn as a solid.
    using ModelKey = std::pair<const void*, bool>;

    struct ModelEntry {
        u32 model;
        float bound;
    };

    static ShapeKey keyOf(const BodyDef& body);
    static ModelKey modelKeyOf(const BodyDef& body);
    ModelEntry& entryOf(ModelKey key);
    const ModelEntry& entryOf(const std::shared_ptr<const Model>& model);
    void fill(ModelEntry& entry, std::shared_ptr<const Model> model);

    Memory& memory_;
    bool isOnHost_;
    bool isDrawn_ = false;
    std::map<ShapeKey, Buffer<std::byte>> shapes_;
    std::map<ModelKey, ModelEntry> modelEntries_;
    std::map<std::pair<float, float>, std::shared_ptr<const Model>> wheelModels_;  ///< By radius and width.
    ModelList models_;
    std::vector<u32> freeModelNumbers_;
    std::shared_ptr<const ModelList> published_;
    std::size_t kept_ = 0;
};

}  // namespace scree
