#include "scenes/model/camera_path.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

namespace scree {
namespace {

/// A keyframe with nothing left out. It has its eye and its angles, whichever it was written with.
struct Station {
    float time = 0;
    Vec3 target{0}, eye{0};
    float radius = 1, yaw = 0, pitch = 0, fov = kUsualFov, focus = 1;
    bool hasEye = false, hasFocus = false;

    [[nodiscard]] float distance() const { return radius / std::tan(fov / 2); }

    [[nodiscard]] CameraView view() const {
        return {
            .target = toFloat3(target), .distance = distance(), .yaw = yaw, .pitch = pitch, .fov = fov, .focus = focus};
    }

    /// Works out what was not written. The yaw goes the short way round.
    void complete() {
        constexpr float kNearest = 1e-4F;
        if (const Vec3 back = eye - target; hasEye) {
            const float level = std::hypot(back.x, back.z);
            radius = max(length(back), kNearest) * std::tan(fov / 2);
            yaw += level > 0 ? std::remainder(std::atan2(back.x, back.z) - yaw, kFullTurn) : 0;
            pitch = std::atan2(back.y, level);
        } else {
            eye = eyeOf(view());
        }
        focus = hasFocus ? focus : distance();
    }

    void take(const CameraKeyframe& keyframe) {
        time = keyframe.time;
        target = toVec3(keyframe.target.value_or(keyframe.centre.value_or(toFloat3(target))));
        eye = toVec3(keyframe.eye.value_or(toFloat3(eye)));
        radius = keyframe.radius.value_or(radius);
        yaw = keyframe.yaw.value_or(yaw);
        pitch = keyframe.pitch.value_or(pitch);
        fov = keyframe.fov.value_or(fov);
        focus = keyframe.focus.value_or(focus);
        hasEye = keyframe.eye || (hasEye && !keyframe.radius && !keyframe.yaw && !keyframe.pitch);
        hasFocus = hasFocus || keyframe.focus;
        complete();
    }
};

/// The camera's own view is the first, unless a keyframe is at time 0.
std::vector<Station> stationsOf(const CameraDef& camera) {
    Station station;
    station.take({0, camera.centre, camera.radius, camera.yaw, camera.pitch, camera.eye, camera.target, camera.fov,
                  camera.focus});
    std::vector<Station> stations;
    if (camera.keyframes.empty() || camera.keyframes[0].time > 0) {
        stations.push_back(station);
    }
    for (const CameraKeyframe& keyframe : camera.keyframes) {
        station.take(keyframe);
        stations.push_back(station);
    }
    return stations;
}

/// A monotone cubic through the stations (Fritsch and Butland 1984). It never overshoots, so a camera stays above the
/// floor and holds still between equal keyframes. It starts and ends at rest, unless it loops.
class StationCurve {
public:
    /// The time must be within those of the stations, of which there must be two.
    StationCurve(std::span<const Station> stations, bool loops, float time)
        : stations_(stations),
          loops_(loops),
          segment_(std::ranges::upper_bound(stations.first(stations.size() - 1), time, {}, &Station::time) -
                   stations.begin() - 1),
          share_((time - from().time) / durationOf(segment_)) {}

    [[nodiscard]] const Station& from() const { return stations_[segment_]; }
    [[nodiscard]] const Station& to() const { return stations_[segment_ + 1]; }

    template <class Channel>
    [[nodiscard]] float operator()(const Channel& channel) const {
        const float begin = std::invoke(channel, from());
        const float rise = std::invoke(channel, to()) - begin;
        const float leaving = slopeAt(segment_, channel) * durationOf(segment_);
        const float arriving = slopeAt(segment_ + 1, channel) * durationOf(segment_);
        const float t = share_;
        return begin + rise * t * t * (3 - 2 * t) + t * (1 - t) * (leaving * (1 - t) - arriving * t);
    }

    [[nodiscard]] Vec3 point(Vec3 Station::*member) const {
        const auto along = [&](int axis) {
            return (*this)([&](const Station& station) { return (station.*member)[axis]; });
        };
        return {along(0), along(1), along(2)};
    }

    /// By equal ratios, which is what looks even in a size or a distance.
    [[nodiscard]] float size(float Station::*member) const {
        return std::exp((*this)([&](const Station& station) { return std::log(station.*member); }));
    }

private:
    [[nodiscard]] float durationOf(std::size_t segment) const {
        return stations_[segment + 1].time - stations_[segment].time;
    }

    template <class Channel>
    [[nodiscard]] float slopeAt(std::size_t station, const Channel& channel) const {
        const std::size_t segments = stations_.size() - 1;
        if (!loops_ && (station == 0 || station == segments)) {
            return 0;
        }
        const auto slopeOf = [&](std::size_t segment) {
            const double rise = std::invoke(channel, stations_[segment + 1]) - std::invoke(channel, stations_[segment]);
            return rise / durationOf(segment);
        };
        const std::size_t before = (station + segments - 1) % segments;
        const std::size_t after = station % segments;
        const double early = durationOf(before) + 2 * durationOf(after);
        const double late = 2 * durationOf(before) + durationOf(after);
        return slopeOf(before) * slopeOf(after) > 0
                   ? static_cast<float>((early + late) / (early / slopeOf(before) + late / slopeOf(after)))
                   : 0;
    }

    std::span<const Station> stations_;
    bool loops_;
    std::size_t segment_;
    float share_;
};

Station stationAt(const CameraDef& camera, double elapsed) {
    const std::vector<Station> stations = stationsOf(camera);
    const double last = stations.back().time;
    if (stations.size() == 1 || (elapsed >= last && !camera.loop)) {
        return stations.back();
    }
    const StationCurve curve(stations, camera.loop, static_cast<float>(std::fmod(elapsed, last)));
    return {.target = curve.point(&Station::target),
            .eye = curve.point(&Station::eye),
            .radius = curve.size(&Station::radius),
            .yaw = curve(&Station::yaw),
            .pitch = curve(&Station::pitch),
            .fov = curve(&Station::fov),
            .focus = curve.size(&Station::focus),
            .hasEye = curve.to().hasEye,
            .hasFocus = curve.to().hasFocus};
}

double elapsedFor(const CameraDef& camera, double seconds) {
    return std::max(seconds - camera.start, 0.0);
}

}  // namespace

CameraView viewAt(const CameraDef& camera, double seconds, const std::optional<Sighting>& followed) {
    const double elapsed = elapsedFor(camera, seconds);
    Station station = stationAt(camera, elapsed);
    if (followed) {
        station.target = followed->exact;
        station.complete();
        // However hard it is hit, the body stays in the middle half of the picture.
        const Vec3 lag = followed->smoothed - followed->exact;
        station.target += lag / sqrt(1 + squared(lag / (0.5F * station.radius)));
    }
    station.complete();
    CameraView view = station.view();
    view.yaw += static_cast<float>(std::remainder(camera.orbit * elapsed, kFullTurn));
    view.aperture = camera.aperture;
    return view;
}

Vec3 eyeOf(const CameraView& view) {
    const float level = std::cos(view.pitch);
    const Vec3 back{std::sin(view.yaw) * level, std::sin(view.pitch), std::cos(view.yaw) * level};
    return mad(back, view.distance, toVec3(view.target));
}

float radiusOf(const CameraView& view) {
    return view.distance * std::tan(view.fov / 2);
}

CameraDef placedAt(CameraDef camera, const CameraView& view) {
    camera.centre = view.target;
    camera.radius = radiusOf(view);
    camera.yaw = view.yaw;
    camera.pitch = view.pitch;
    camera.fov = view.fov;
    camera.eye = camera.target = std::nullopt;
    return camera;
}

CameraDef fixedOn(CameraDef camera, Float3 place) {
    camera.follow.reset();
    camera.centre = place;
    camera.target.reset();
    for (CameraKeyframe& keyframe : camera.keyframes) {
        keyframe.centre = keyframe.target = std::nullopt;
    }
    return camera;
}

void insertKeyframe(CameraDef& camera, double seconds, CameraView view, bool asEye) {
    const double elapsed = elapsedFor(camera, seconds);
    view.yaw -= static_cast<float>(std::remainder(camera.orbit * elapsed, kFullTurn));
    CameraKeyframe keyframe{.time = static_cast<float>(elapsed), .fov = view.fov};
    if (asEye) {
        keyframe.eye = toFloat3(eyeOf(view));
        keyframe.target = view.target;
    } else {
        keyframe.centre = view.target;
        keyframe.radius = radiusOf(view);
        keyframe.yaw = view.yaw;
        keyframe.pitch = view.pitch;
    }
    constexpr float kSameTime = 1e-4F;
    std::erase_if(camera.keyframes,
                  [&](const CameraKeyframe& old) { return abs(old.time - keyframe.time) < kSameTime; });
    camera.keyframes.insert(std::ranges::upper_bound(camera.keyframes, keyframe.time, {}, &CameraKeyframe::time),
                            keyframe);
}

}  // namespace scree
