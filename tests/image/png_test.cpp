#include <gtest/gtest.h>

#include "image/decode.h"
#include "image/image.h"

namespace shatter {
namespace {

TEST(Png, KeepsEveryByteWithEitherFilter) {
  Image image(7, 3);
  for (std::size_t i = 0; i < image.rgba.size(); ++i)
    image.rgba[i] = static_cast<std::uint8_t>(i * i);
  for (const PngFilter filter : {PngFilter::bytes, PngFilter::difference_from_left}) {
    const Image read = decode_image(to_png(image, filter)).value_or(Image());
    EXPECT_EQ(read.width, 7);
    EXPECT_EQ(read.rgba, image.rgba);
  }
}

TEST(Decoding, GivesOpaqueColourForGrey) {
  const Image read = decode_image("P5 2 1 255 \x10\xf0").value_or(Image());
  EXPECT_EQ(read.rgba, (std::vector<std::uint8_t>{16, 16, 16, 255, 240, 240, 240, 255}));
}

TEST(Decoding, RefusesWhatIsDamagedOrHuge) {
  EXPECT_FALSE(decode_image(""));
  EXPECT_FALSE(decode_image(to_png(Image(8, 8)).substr(0, 45)));
  EXPECT_FALSE(decode_image("P5 20000 20000 255 x"));
}

}  // namespace
}  // namespace shatter
