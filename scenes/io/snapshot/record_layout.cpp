#include "scenes/io/snapshot/record_layout.h"

namespace scree {

bool isPlain(const BodyDef& b) {
    return !b.shape.geometry &&
           b == BodyDef{b.shape,   b.motion,   b.position,    b.rotation, b.velocity,       b.angularVelocity,
                        b.density, b.friction, b.restitution, b.colour,   b.surfaceVelocity};
}

bool RecordWriter::introduce(std::map<const void*, std::uint32_t>& known, const void* item) {
    const bool isNew = item != nullptr && known.try_emplace(item, known.size() + 1).second;
    (*this)(item == nullptr ? std::uint32_t{0} : known.at(item));
    return isNew;
}

void RecordWriter::geometry(const ShapeDef& shape) {
    if (introduce(shapes_, shape.geometry.get())) {
        layOutAll(*this, *sourceOf(shape));
    }
}

void RecordWriter::model(const std::shared_ptr<const Model>& model) {
    if (introduce(models_, model.get())) {
        layOutAll(*this, model->vertices, model->triangles);
    }
}

template <class T, class Read>
void RecordReader::recall(std::vector<std::shared_ptr<const T>>& known, std::shared_ptr<const T>& item,
                          const Read& read) {
    std::uint32_t number = 0;
    (*this)(number);
    if (number == known.size() + 1 && depth_ <= kMaxShapeDepth) {
        known.emplace_back();
        ++depth_;
        std::shared_ptr<const T> made = read();
        --depth_;
        known[number - 1] = std::move(made);
    }
    if (number > known.size() || (number > 0 && !known[number - 1])) {
        throw InputError("it is damaged: it names a shape or a model that it does not hold");
    }
    item = number == 0 ? nullptr : known[number - 1];
}

void RecordReader::geometry(ShapeDef& shape) {
    recall(shapes_, shape.geometry, [&] {
        ShapeSource source;
        layOutAll(*this, source);
        return makeShape(std::move(source)).geometry;
    });
}

void RecordReader::model(std::shared_ptr<const Model>& model) {
    recall(models_, model, [&] {
        auto made = std::make_shared<Model>();
        layOutAll(*this, made->vertices, made->triangles);
        validate(*made);
        return made;
    });
}

}  // namespace scree
