#include "scenes/io/files.h"

#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"

namespace scree::test {
namespace {

TEST(ReadFile, RefusesWhatIsTooLargeOrNoFile) {
    const ScratchFolder folder;
    EXPECT_THAT([&] { readFile(folder.write("big", "12345"), 4); }, failsWith("larger than the limit"));
    EXPECT_THAT([&] { readFile(folder.path(), 4); }, failsWith("Is a directory"));
}

}  // namespace
}  // namespace scree::test
