#include "scenes/io/import/gltf_animation.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "scenes/io/import/gltf_file.h"
#include "scree/error.h"

namespace scree {

GltfAnimation::GltfAnimation(const tinygltf::Model& file, const std::function<void(std::uint64_t)>& requireRoom) {
    for (const tinygltf::Animation& animation : file.animations) {
        for (const tinygltf::AnimationChannel& target : animation.channels) {
            if (target.target_node < 0) {
                continue;
            }
            itemOf(file.nodes, target.target_node, "node");
            const tinygltf::AnimationSampler& sampler = itemOf(animation.samplers, target.sampler, "sampler");
            requireRoom(itemOf(file.accessors, sampler.output, "accessor").count);
            const bool isRotation = target.target_path == "rotation";
            if (!isRotation && target.target_path != "translation") {
                // Blender writes a channel for the scale even where that stays the same.
                const std::vector<glm::dvec4> values = readAccessor(file, sampler.output);
                const auto differs = [&](glm::dvec4 value) { return glm::distance(value, values[0]) > 1e-4; };
                hasOtherChannels_ = hasOtherChannels_ || std::ranges::any_of(values, differs);
            } else if (std::vector<Channel>& own = channels_[target.target_node];
                       std::ranges::count(own, isRotation, &Channel::isRotation) == 0) {
                own.push_back(read(file, sampler, isRotation));
            }
        }
    }
}

GltfAnimation::Channel GltfAnimation::read(const tinygltf::Model& file, const tinygltf::AnimationSampler& sampler,
                                           bool isRotation) {
    using enum Channel::Interpolation;
    Channel channel{isRotation,
                    sampler.interpolation == "STEP" ? Step : (sampler.interpolation == "CUBICSPLINE" ? Cubic : Linear),
                    {},
                    readAccessor(file, sampler.output)};
    for (const glm::dvec4& time : readAccessor(file, sampler.input)) {
        channel.times.push_back(static_cast<float>(time.x));
    }
    const auto isOutOfOrder = [](float first, float second) { return !(first <= second); };
    if (channel.times.empty() || std::ranges::adjacent_find(channel.times, isOutOfOrder) != channel.times.end() ||
        !std::isfinite(channel.times.back() - channel.times.front()) ||
        channel.values.size() != channel.times.size() * (channel.interpolation == Cubic ? 3 : 1)) {
        throw InputError("an animation needs rising times, and a value for each");
    }
    return channel;
}

glm::dvec4 GltfAnimation::Channel::at(float time) const {
    const bool isCubic = interpolation == Interpolation::Cubic;
    const auto valueAt = [&](std::size_t key) { return values[isCubic ? 3 * key + 1 : key]; };
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    if (next == 0 || next == times.size() || interpolation == Interpolation::Step) {
        return valueAt(next == 0 ? 0 : next - 1);
    }
    const double span = static_cast<double>(times[next]) - times[next - 1];
    const double t = (static_cast<double>(time) - times[next - 1]) / span;
    const glm::dvec4 from = valueAt(next - 1);
    const glm::dvec4 to = valueAt(next);
    if (isCubic) {
        return glm::mix(from, to, t * t * (3 - 2 * t)) +
               span * t * (1 - t) * ((1 - t) * values[3 * next - 1] - t * values[3 * next]);
    }
    if (!isRotation) {
        return glm::mix(from, to, t);
    }
    const glm::dquat turn =
        glm::slerp(glm::dquat(from.w, from.x, from.y, from.z), glm::dquat(to.w, to.x, to.y, to.z), t);
    return {turn.x, turn.y, turn.z, turn.w};
}

bool GltfAnimation::isLinear(std::size_t node, bool everyPoint) const {
    return std::ranges::all_of(channels_.at(node), [&](const Channel& channel) {
        return channel.interpolation == Channel::Interpolation::Linear && !(everyPoint && channel.isRotation);
    });
}

void GltfAnimation::appendTimes(std::size_t node, std::vector<float>& times) const {
    for (const Channel& channel : channels_.at(node)) {
        std::ranges::copy_if(channel.times, std::back_inserter(times), [](float time) { return time > 0; });
    }
}

void GltfAnimation::apply(std::size_t node, float time, tinygltf::Node& target) const {
    for (const Channel& channel : channels_.at(node)) {
        const glm::dvec4 value = channel.at(time);
        if (channel.isRotation) {
            target.rotation = {value.x, value.y, value.z, value.w};
        } else {
            target.translation = {value.x, value.y, value.z};
        }
    }
}

}  // namespace scree
