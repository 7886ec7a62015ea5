#pragma once

#include <tiny_gltf.h>

#include <functional>
#include <glm/vec4.hpp>
#include <map>

namespace scree {

/// The channels that move and turn a file's nodes. All its animations play together, since Blender exports one for each
/// object. Of two channels for the same thing, the first counts.
class GltfAnimation {
public:
    GltfAnimation() = default;
    /// `requireRoom` is told of the keyframes before they are read.
    GltfAnimation(const tinygltf::Model& file, const std::function<void(std::uint64_t)>& requireRoom);

    [[nodiscard]] bool moves(std::size_t node) const { return channels_.contains(node); }
    /// Whether its origin, or with `everyPoint` all of it, goes straight from each keyframe to the next.
    [[nodiscard]] bool isLinear(std::size_t node, bool everyPoint) const;
    void appendTimes(std::size_t node, std::vector<float>& times) const;
    /// Sets the translation and the rotation that the node has at that time.
    void apply(std::size_t node, float time, tinygltf::Node& target) const;
    /// Some change a scale or a morph target.
    [[nodiscard]] bool hasOtherChannels() const { return hasOtherChannels_; }

private:
    struct Channel {
        bool isRotation = false;
        enum class Interpolation : std::uint8_t { Linear, Step, Cubic } interpolation{};
        std::vector<float> times;
        std::vector<glm::dvec4> values;  ///< For Cubic, a value has a tangent before it and one after it.

        [[nodiscard]] glm::dvec4 at(float time) const;
    };

    static Channel read(const tinygltf::Model& file, const tinygltf::AnimationSampler& sampler, bool isRotation);

    std::map<std::size_t, std::vector<Channel>> channels_;
    bool hasOtherChannels_ = false;
};

}  // namespace scree
