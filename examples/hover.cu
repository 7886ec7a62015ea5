// A kernel of the program's own reads the bodies where they lie on the GPU, and drives each to hover at 3 m. Nothing
// is copied, and the host never waits for a step to end.

#include <cuda_runtime.h>
#include <scree/scree.h>

#include <cstdio>

constexpr unsigned kBodies = 1024;
constexpr float kMass = 2;

__global__ void hover(scree::BodyView bodies, scree::Drive* drives) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < bodies.count) {
        const float rise = 3 - bodies.transforms[i].position.y;
        drives[bodies.ids[i].index] = {
            .force = {0, kMass * (9.81F + 16 * rise - 8 * bodies.velocities[i].linear.y), 0}};
    }
}

void check(cudaError_t status) {
    if (status != cudaSuccess) {
        throw std::runtime_error(cudaGetErrorString(status));
    }
}

int main() {
    try {
        scree::World world({.backend = scree::BackendChoice::Cuda});
        std::vector<scree::BodyDef> boxes;
        for (unsigned i = 0; i < kBodies; ++i) {
            boxes.push_back({.position = {2.0F * (i % 32), 1.0F * (i % 7), 2.0F * (i / 32)}, .mass = kMass});
        }
        const std::vector<scree::BodyId> ids = world.reset({}, boxes);  // Their indices count from zero.

        scree::Drive* drives = nullptr;
        cudaStream_t stream = nullptr;
        cudaEvent_t written = nullptr;
        check(cudaMalloc(&drives, kBodies * sizeof(scree::Drive)));
        check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
        check(cudaEventCreate(&written));
        world.driveFromArray(ids, drives);

        for (int step = 0; step < 240; ++step) {
            const scree::BodyView view = world.view();
            check(cudaStreamWaitEvent(stream, view.ready));
            hover<<<kBodies / 128, 128, 0, stream>>>(view, drives);
            check(cudaEventRecord(written, stream));
            world.waitFor(written);
            world.enqueueStep();
        }

        const std::vector<scree::BodyState> now = world.readBodies();
        std::printf("The boxes hover at %.2f m and %.2f m\n", now.front().position.y, now.back().position.y);
        check(cudaFree(drives));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
