#include "pipeline/frame_publisher.h"

namespace scree {

std::optional<FrameDraft> FramePublisher::claim(const std::function<void(FrameDraft&)>& describe) {
    const std::optional<unsigned> claimed = exchange_.claim();
    if (!claimed) {
        return std::nullopt;
    }
    FrameDraft::Buffers& buffers = slots_.at(*claimed);
    FrameDraft draft(backend_.memory(), buffers);
    try {
        describe(draft);
    } catch (...) {
        exchange_.abandon();
        throw;
    }
    std::erase_if(buffers, [&](const auto& entry) {
        return std::ranges::count(draft.frame.streams, entry.first, &VertexStream::name) == 0;
    });
    draft.frame.onDevice = backend_.onGpu();
    draft.frame.device = backend_.device();
    return draft;
}

void FramePublisher::commit(Frame frame, u64 step) {
    frame.step = step;
    frame.publishedAt = Clock::now();
    exchange_.commit(frame);
}

}  // namespace scree
