#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "scree/frame.h"

namespace scree {

/// The receivers of the host mirror's frames: one listener, which PipelineSwitches::mirror turns on and off, and any
/// number of subscribers.
class MirrorListeners {
public:
    using Listener = std::function<void(const MirrorFrame&)>;

    void setListener(Listener listener) { listener_ = std::move(listener); }

    /// The subscription lasts until the handle is dropped.
    std::shared_ptr<void> subscribe(Listener listener) {
        auto handle = std::make_shared<Listener>(std::move(listener));
        subscribers_.emplace_back(handle);
        return handle;
    }

    bool hasSubscribers() {
        std::erase_if(subscribers_, [](const auto& subscriber) { return subscriber.expired(); });
        return !subscribers_.empty();
    }

    void deliver(const MirrorFrame& frame, bool isSwitchedOn) const {
        for (const std::weak_ptr<Listener>& subscriber : subscribers_) {
            if (const std::shared_ptr<Listener> listener = subscriber.lock()) {
                (*listener)(frame);
            }
        }
        if (isSwitchedOn && listener_) {
            listener_(frame);
        }
    }

private:
    Listener listener_;
    std::vector<std::weak_ptr<Listener>> subscribers_;
};

}  // namespace scree
