#include <gmock/gmock.h>

#include "geometry/box.h"
#include "read/read_drawing.h"
#include "shatter/error.h"
#include "support/folders.h"

namespace shatter {
namespace {

Drawing svg_of(const std::string& body) {
  Warnings warnings;
  return parse_svg("<svg viewBox='0 0 100 100'>\n" + body + "</svg>", "a.svg", warnings);
}

std::string svg_refusal(const std::string& body) {
  try {
    svg_of(body);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

/// With y down, as SVG has it.
std::vector<Stroke> svg_strokes(const std::string& body) {
  std::vector<Stroke> strokes = svg_of(body).strokes;
  for (Stroke& stroke : strokes) {
    for (Vec2& point : stroke) point = {std::round(point.x), std::round(100 - point.y)};
  }
  return strokes;
}

/// Positive if the stroke runs anticlockwise on the page.
double area_within(const Stroke& stroke) {
  double area = 0;
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    area += cross(stroke[i - 1] - stroke[0], stroke[i] - stroke[0]) / 2;
  }
  return area;
}

using Rgba = std::array<std::uint8_t, 4>;

/// 200 by 100 pixels. `is_ink` gets the centre of each, with y up.
template <typename IsInk>
Image painted(IsInk is_ink, Rgba ink = {0, 0, 0, 255}, Rgba ground = {255, 255, 255, 255}) {
  Image image{200, 100};
  image.rgba.clear();
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 200; ++x) {
      const Rgba& pixel = is_ink(Vec2{x + 0.5, 99.5 - y}) ? ink : ground;
      image.rgba.insert(image.rgba.end(), pixel.begin(), pixel.end());
    }
  }
  return image;
}

}  // namespace

TEST(Svg, EverySpellingOfAPathGivesTheSameLines) {
  const std::vector<Stroke> wanted{{{10, 10}, {30, 10}, {30, 5}, {10, 10}}};
  for (const char* body :
       {"<path d='M 10,10 L 30,10 L 30,5 Z'/>", "<path d='m10 10 20 0 0-5z'/>",
        "<path d='M1e1+10H30v-.5e1Z'/>", "<polygon points=' 10,10\n30 10,30,5 '/>",
        "<svg:polyline points='10 10 30 10 30 5 10 10'/>",
        "<g transform='translate(10, 10) scale(5)'><path d='M0 0h4v-1z'/></g>",
        "<path transform='rotate(90 10 10)' d='M10 10v-20h-5z'/>",
        "<path transform='matrix(0 1 1 0 10 10)' d='M0 0v20h-5z'/>",
        "<defs><path id='p' d='M0 0h20v-5z'/></defs><use xlink:href='#p' x='10' y='10%'/>",
        ("<symbol id='s' viewBox='0 0 10 10'><path d='M2 2h4v-1z'/></symbol>"
         "<use href='#s' width='50' height='50'/>")}) {
    EXPECT_EQ(svg_strokes(body), wanted) << body;
  }
}

TEST(Svg, CurvesEncloseTheirTextbookAreas) {
  const std::vector<std::pair<std::string, double>> cases{
      {"<circle cx='50' cy='50' r='10'/>", -100 * pi},
      {"<ellipse cx='50' cy='50' rx='20' ry='10'/>", -200 * pi},
      {"<rect width='40' height='30' rx='10'/>", -800 - 100 * pi},
      {"<path d='M0 0a10 10 0 0110 10z'/>", 50 - 25 * pi},
      {"<path d='M0 0a10 10 0 1 0 10 10z'/>", 50 + 75 * pi},
      {"<path d='M0 0A1 2 90 0 0 40 0z'/>", 100 * pi},
      {"<path d='M0 0Q15 20 30 0z'/>", 200},
      {"<path d='M0 0Q0 30 30 30T60 0z'/>", 1500},
      {"<path d='M0 0c0 20 10 30 30 30s30-10 30-30z'/>", 1500}};
  for (const auto& [body, area] : cases) {
    EXPECT_NEAR(area_within(svg_of(body).strokes.at(0)) / area, 1, 0.01) << body;
  }
}

TEST(Svg, HiddenShapesAndBackgroundsCutNothing) {
  EXPECT_THAT(
      svg_refusal("<rect width='100%' height='100%' fill='white'/>"
                  "<g style='opacity:1; display: none'><circle r='5'/></g>"
                  "<g visibility='hidden'><circle r='5'/></g>"
                  "<clipPath><circle r='5'/></clipPath><text>Hi</text>"),
      ::testing::HasSubstr("no visible lines; draw the cracks as paths, or convert its text"));
}

TEST(Svg, StylesAndViewportsPlaceALine) {
  const std::vector<Stroke> wanted{{{20, 10}, {20, 50}}};
  for (const char* body :
       {"<path d='M0 0v40' transform='scale(9)' style='Transform: translate(20%, 10PX)'/>",
        "<path d='M0 0v40' style='translate: 20px 10px'/>",
        "<path d='M0 30h40' style='transform: rotate(.25turn); transform-box: fill-box; "
        "transform-origin: center'/>",
        "<path d='M80 10v40' transform='scale(-1 1)' transform-origin='top'/>",
        "<svg width='20' height='50' viewBox='0 0 1 5' preserveAspectRatio='none'><path d='M1 "
        "1v4'/></svg>",
        "<svg width='20' height='50' viewBox='0 0 5 5' preserveAspectRatio='xMaxYMin slice'><path "
        "d='M5 1v4'/></svg>",
        "<svg x='10' y='10' width='20' height='40'><line x1='50%' x2='50%' y2='100%'/></svg>",
        "<style>g > .a, #b { transform: translateX(20px) } .a { transform: none }</style><g><path "
        "class='z a' d='M0 10v40'/></g>"}) {
    EXPECT_EQ(svg_strokes(body), wanted) << body;
  }
}

TEST(Svg, OnlyWhatABrowserPaintsCuts) {
  const auto count = [](const std::string& more) {
    return svg_of("<path d='M0 0v9' stroke='red'/>" + more).strokes.size();
  };
  for (const char* unseen :
       {"<circle r='5' opacity='0%'/>", "<circle r='5' fill='none'/>",
        "<g fill='#0000' stroke='red'><circle r='5' stroke-width='0'/></g>",
        "<circle r='5' fill-opacity='0' stroke='rgba(0, 0, 0, 0)'/>", "<ellipse rx='0' ry='5'/>",
        "<style>/* } */ .off circle{display:none!important}</style><g class='off'><circle r='5' "
        "style='display:inline'/></g>",
        "<switch><circle r='5' systemLanguage='fr'/><foreignObject "
        "requiredExtensions='a'/><g/><circle r='5'/></switch>",
        "<g transform='scale(100)'><rect width='1' height='1' fill='white'/></g>"}) {
    EXPECT_EQ(count(unseen), 1) << unseen;
  }
  EXPECT_EQ(
      count("<style><![CDATA[.st0{fill:none;stroke:#000}]]></style><circle r='5' class='st0'/>"),
      2);
  EXPECT_EQ(svg_of("<circle r='5' fill='none'/>").strokes.size(), 1);
}

TEST(Svg, OneElementCannotPassTheLimitOnPoints) {
  std::string points;
  for (std::size_t i = 0; i <= max_drawing_points / 2; ++i) points += "0 0 1 1 ";
  EXPECT_THAT(svg_refusal("<polyline points='" + points + "'/>"),
              ::testing::HasSubstr("too many lines"));
}

TEST(Svg, FaultsAreRefusedWithTheirLine) {
  for (const char* body :
       {"<path d='M0 0L5'/>", "<path d='L1 1'/>", "<path d='M0 0L1 1z 5'/>", "<circle r='1em'/>",
        "<path d='M0 0LNaN 1'/>", "<g transform='spin(3)'/>", "<use href='#no'/>", "<g>",
        "<g id='g'><use href='#g'/></g>", "<path d='M0 0l1e308 0 1e308 0'/>"}) {
    EXPECT_THAT(svg_refusal(body), ::testing::ContainsRegex("a.svg.*line 2")) << body;
  }
}

TEST(CrackImage, ThickLineBecomesItsMiddleInAnyColours) {
  const auto diagonal = [](Vec2 p) { return std::abs(p.y - p.x / 2) < 3; };
  for (const Image& image :
       {painted(diagonal), painted(diagonal, {255, 255, 255, 255}, {0, 0, 0, 255}),
        painted(diagonal, {0, 0, 0, 255}, {}), painted(diagonal, {255, 255, 255, 255}, {})}) {
    const Drawing drawing = trace_cracks(image);
    EXPECT_EQ(drawing.page, (Vec2{200, 100}));
    ASSERT_EQ(drawing.strokes.size(), 1);
    EXPECT_GT(length(drawing.strokes[0].front() - drawing.strokes[0].back()), 200);
    for (const Vec2 point : drawing.strokes[0]) EXPECT_NEAR(point.y, point.x / 2, 1.5);
  }
}

TEST(CrackImage, RingStaysClosedDespiteDustAndPinholes) {
  const Drawing drawing = trace_cracks(painted([](Vec2 p) {
    if (p == Vec2{5.5, 5.5} || p == Vec2{140.5, 50.5}) return p.x < 100;
    return std::abs(length(p - Vec2{100, 50}) - 40) < 3;
  }));
  ASSERT_EQ(drawing.strokes.size(), 1);
  EXPECT_EQ(drawing.strokes[0].front(), drawing.strokes[0].back());
  EXPECT_NEAR(std::abs(area_within(drawing.strokes[0])) / (1600 * pi), 1, 0.04);
}

TEST(CrackImage, BlankImageIsRefused) {
  const testing::ScratchFolder folder;
  const std::string path = folder.write("blank.pgm", "P5 4 4 255\n" + std::string(16, 'x'));
  InputFiles files;
  Warnings warnings;
  EXPECT_THAT([&] { (void)read_drawing(files, path, warnings); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr("shows no cracks")));
}

}  // namespace shatter
