//===- SymbolIndexTest.cpp - What the index tells of a target -------------===//

#include "refute/Store/SymbolIndex.h"
#include <gtest/gtest.h>

using namespace refute;

namespace {

constexpr Digest Machine = 1, Tool = 2, Library = 3, Other = 4, Key = 77;

struct SymbolIndexTest : testing::Test {
  void add(Viewpoint From, bool HasConstructors,
           std::vector<Digest> Keys = {}) {
    std::string Uses = encode(Keys);
    UnitFile File;
    File.Parts.From = From;
    File.Parts.Uses = Uses;
    File.Parts.HasConstructors = HasConstructors;
    Builder.add(++Units, File);
  }
  SymbolIndex index() { return *SymbolIndex::over(Bytes = Builder.encoded()); }

  SymbolIndex::Builder Builder;
  std::string Bytes;
  Digest Units = 0;
};

TEST_F(SymbolIndexTest, UsesCountWithinTheirTarget) {
  add({Machine, Tool}, false, {Key});
  EXPECT_FALSE(index().isUsedInTarget({Machine, Tool}, Key));
  add({Machine, Library}, false);
  EXPECT_TRUE(index().isUsedInTarget({Machine, Tool}, Key));
  EXPECT_FALSE(index().isUsedInTarget({Machine, Tool}, Key + 1));
  EXPECT_FALSE(index().isUsedInTarget({Machine, Library}, Key));
}

TEST_F(SymbolIndexTest, ConstructorsCountWithinTheirTarget) {
  add({Machine, Tool, /*HasMain=*/true}, true);
  add({Machine, Tool}, false);
  add({Machine, Other}, true);
  EXPECT_EQ(index().countConstructors({Machine, Tool, true}), 0U);
  EXPECT_EQ(index().countConstructors({Machine, Other, true}), 1U);
  EXPECT_EQ(index().countConstructors({Machine, /*Target=*/0, true}), 1U);
  add({Machine, Tool}, true);
  EXPECT_EQ(index().countConstructors({Machine, Tool, true}), 1U);
}

} // namespace
