#include "platform/posix/cgroups.h"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.h"

namespace scree::test {
namespace {

/// A process's folder and the mounts that it names, all inside a scratch folder.
class Cgroups : public testing::Test {
protected:
    void put(const std::string& name, const std::string& text) const {
        std::filesystem::create_directories((folder.path() / name).parent_path());
        writeFile(folder / name, text + "\n");
    }
    [[nodiscard]] std::string mount(const std::string& root, const std::string& name, const std::string& type) const {
        return "36 32 0:33 " + root + " " + (folder / name) + " rw,relatime shared:9 - " + type + "\n";
    }
    [[nodiscard]] std::uint64_t limit() const { return cgroupMemoryLimit(folder.path()); }

    ScratchFolder folder;
};

TEST_F(Cgroups, Version2TakesTheLeastOfAGroupAndItsAncestors) {
    put("cgroup", "0::/outer/in:ner");
    put("mountinfo", mount("/", "disk", "ext4 /dev/sda rw") + mount("/", "my\\040groups", "cgroup2 cgroup2 rw"));
    put("my groups/other/memory.max", "10");
    put("my groups/outer/in:ner/memory.max", "max");
    EXPECT_EQ(limit(), ~std::uint64_t{0});
    put("my groups/outer/memory.max", "5000");
    EXPECT_EQ(limit(), 5000);
    put("my groups/outer/in:ner/memory.max", "4000");
    EXPECT_EQ(limit(), 4000);
    put("my groups/memory.max", "3000");
    EXPECT_EQ(limit(), 3000);
}

TEST_F(Cgroups, Version1IsFoundInsideAContainersOwnMount) {
    put("cgroup", "5:cpu,cpuacct:/elsewhere\n4:memory:/docker/abc/job\n0::/");
    put("mountinfo", mount("/", "cpu", "cgroup cgroup rw,cpu,cpuacct") +
                         mount("/docker/abc", "memory", "cgroup cgroup rw,memory") +
                         mount("/docker/other", "other", "cgroup cgroup rw,memory"));
    put("other/memory.limit_in_bytes", "10");
    put("memory/memory.limit_in_bytes", "8000000000");
    put("memory/job/memory.limit_in_bytes", "9223372036854771712");
    EXPECT_EQ(limit(), 8'000'000'000);
    put("memory/job/memory.stat", "cache 4096\nhierarchical_memory_limit 7000\ntotal_rss 1");
    EXPECT_EQ(limit(), 7000);
}

TEST_F(Cgroups, ASystemWithoutThemHasNoLimit) {
    EXPECT_EQ(limit(), ~std::uint64_t{0});
}

}  // namespace
}  // namespace scree::test
