#include "scenes/io/json/json_writer.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

namespace scree::test {
namespace {

TEST(JsonWriter, LaysOutEachObjectAndListAsAsked) {
    JsonWriter json;
    json.beginObject(JsonWriter::Layout::LineEach).member("a", true).key("b").beginList(JsonWriter::Layout::LineEach);
    json.beginObject().member("c", 0.1F).key("d").list(std::array{1, -2}).endObject().value(NAN).endList();
    EXPECT_EQ(json.endObject().take(),
              "{\n  \"a\": true,\n  \"b\": [\n    {\"c\": 0.1, \"d\": [1, -2]},\n    null\n  ]\n}");
}

TEST(JsonWriter, AnyTextStaysOneValidString) {
    EXPECT_EQ(JsonWriter().value("\"},\n\x1B caf\xE9 \xC3\xA9").take(),
              "\"\\\"},\\n\\u001B caf\xEF\xBF\xBD \xC3\xA9\"");
}

}  // namespace
}  // namespace scree::test
