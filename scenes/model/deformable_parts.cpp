#include "scenes/model/deformable_parts.h"

#include <algorithm>

#include "scree/deformable_properties.h"

namespace scree {

DeformableDef settingsOf(const DeformableDef& deformable) {
    DeformableDef settings;
    forEachProperty<DeformableDef>([&]<class Value>(const MemberProperty<DeformableDef, Value>& row) {
        if constexpr (!ListValue<Value>) {
            settings.*row.member = deformable.*row.member;
        }
    });
    settings.model.reset();
    return settings;
}

std::size_t bytesOfLists(const DeformableDef& deformable) {
    std::size_t bytes = 0;
    forEachProperty<DeformableDef>([&]<class Value>(const MemberProperty<DeformableDef, Value>& row) {
        if constexpr (ListValue<Value>) {
            bytes += std::span(deformable.*row.member).size_bytes();
        }
    });
    for (const Attachment& attachment : deformable.attachments) {
        bytes += std::span(attachment.points).size_bytes() + std::span(attachment.anchors).size_bytes();
    }
    return bytes;
}

float marginOf(const DeformableDef& deformable) {
    if (deformable.type == DeformableType::Solid) {
        return 0;
    }
    return deformable.type == DeformableType::Cloth ? deformable.thickness / 2 : deformable.radius;
}

void pinInstead(DeformableDef& deformable, const Attachment& attachment) {
    std::vector<std::uint32_t>& pins = deformable.pins;
    pins.insert(pins.end(), attachment.points.begin(), attachment.points.end());
    std::ranges::sort(pins);
    pins.erase(std::unique(pins.begin(), pins.end()), pins.end());
}

}  // namespace scree
