#include <algorithm>

#include "backend/backend.h"
#include "scree/frame.h"

namespace scree {
namespace {

template <class T>
std::vector<T> readArray(const Frame& frame, const T* items) {
    std::vector<T> copy(items == nullptr ? 0 : frame.bodyCount);
    if (frame.onDevice && !copy.empty()) {
        copyFromDevice(frame.device, copy.data(), items, copy.size() * sizeof(T));
    } else {
        std::copy_n(items, copy.size(), copy.begin());
    }
    return copy;
}

}  // namespace

VertexStream Frame::stream(std::string_view name) const {
    const auto found = std::ranges::find(streams, name, &VertexStream::name);
    return found == streams.end() ? VertexStream{} : *found;
}

std::vector<FrameBody> Frame::readBodies() const {
    return readArray(*this, bodies);
}

std::vector<BodyVelocity> Frame::readVelocities() const {
    return readArray(*this, velocities);
}

}  // namespace scree
