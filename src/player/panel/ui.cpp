#include "player/panel/ui.h"

extern "C" {
#include "base/path.h"
#include "gpu/gpu.h"
#include "player/panel/letters.h"
#include "player/panel/widget_map.h"
}
#include "player/panel/theme.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <string>
#include <vector>

namespace {

// All that differs between Dear ImGui 1.86 and 1.92.
#if IMGUI_VERSION_NUM < 18700
constexpr ImGuiKey ImGuiKey_KeypadEnter = ImGuiKey_KeyPadEnter;

void set_key(ImGuiKey key, bool is_down) {
    ImGui::GetIO().KeyMap[key] = key;
    ImGui::GetIO().KeysDown[key] = is_down;
}

void set_modifiers(bool control, bool shift) {
    ImGui::GetIO().KeyCtrl = control;
    ImGui::GetIO().KeyShift = shift;
}
#else
#if IMGUI_VERSION_NUM < 18900
constexpr ImGuiKey ImGuiMod_Ctrl = ImGuiKey_ModCtrl, ImGuiMod_Shift = ImGuiKey_ModShift;
#endif

void set_key(ImGuiKey key, bool is_down) {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false; // all that was fed counts in the next pass
    ImGui::GetIO().AddKeyEvent(key, is_down);
}

void set_modifiers(bool control, bool shift) {
    set_key(ImGuiMod_Ctrl, control);
    set_key(ImGuiMod_Shift, shift);
}
#endif

#if IMGUI_VERSION_NUM < 19110
#define CLIPBOARD(verb) ImGui::GetIO().verb##ClipboardTextFn
#else
#define CLIPBOARD(verb) ImGui::GetPlatformIO().Platform_##verb##ClipboardTextFn
#endif

#if IMGUI_VERSION_NUM < 19200
constexpr auto FONT_SIZE = &ImFont::FontSize;

void use_new_fonts() {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}
#else
constexpr auto FONT_SIZE = &ImFont::LegacySize;

void use_new_fonts() {
    ImGui::GetStyle().FontSizeBase = 0; // the first font's
}
#endif

#if IMGUI_VERSION_NUM < 19280
#define THICKNESS(pixels) ImDrawFlags_None, pixels
#else
#define THICKNESS(pixels) pixels
#endif

constexpr std::pair<int, ImGuiKey> EDITING_KEYS[] = {
    {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
    {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
    {GLFW_KEY_HOME, ImGuiKey_Home},
    {GLFW_KEY_END, ImGuiKey_End},
    {GLFW_KEY_DELETE, ImGuiKey_Delete},
    {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
    {GLFW_KEY_ENTER, ImGuiKey_Enter},
    {GLFW_KEY_KP_ENTER, ImGuiKey_KeypadEnter},
    {GLFW_KEY_A, ImGuiKey_A},
    {GLFW_KEY_C, ImGuiKey_C},
    {GLFW_KEY_V, ImGuiKey_V},
    {GLFW_KEY_X, ImGuiKey_X},
    {GLFW_KEY_Y, ImGuiKey_Y},
    {GLFW_KEY_Z, ImGuiKey_Z},
};

constexpr const char *HOLLOW_CARD = "hollow"; // the names of its lists start so

bool is_of_hollow_card(const ImDrawList *list) {
    return list->_OwnerName && std::string(list->_OwnerName).rfind(HOLLOW_CARD, 0) == 0;
}

ImFont *font_of(Font font) {
    return ImGui::GetIO().Fonts->Fonts[font];
}

ImU32 packed(unsigned color) {
    return ImGui::GetColorU32(IM_COL32(color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255));
}

ImVec2 top_left(Box box) {
    return {std::round(box.x), std::round(box.y)};
}

ImVec2 bottom_right(Box box) {
    return {std::round(box.x + box.width), std::round(box.y + box.height)};
}

Letters letters; // one in a process, like the context

// DejaVu, and behind it the system's fonts for what it lacks.
void add_font(const char *file, float pixels, const ImWchar *ranges) {
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(pixels);
    config.OversampleH = 2;
    char path[PATH_MAX];
    Error missing;
    if (path_of_font(path, file, &missing))
        atlas->AddFontFromFileTTF(path, config.SizePixels, &config, ranges);
    else
        atlas->AddFontDefault(&config);
    config.MergeMode = true;
    for (const SystemFont *font = letters.fonts; font < letters.fonts + letters.font_count; font++) {
        config.FontNo = static_cast<decltype(config.FontNo)>(font->face);
        atlas->AddFontFromFileTTF(font->path, config.SizePixels, &config, ranges);
    }
}

// In the order of Font.
void load_fonts(float pixels) {
    static ImVector<ImWchar> ranges; // the atlas keeps a pointer to them
    ImGui::GetIO().Fonts->Clear();
    ImFontGlyphRangesBuilder builder;
    for (unsigned letter = ' '; letter < LETTER_END; letter++)
        if (letters_have(&letters, letter))
            builder.SetBit(letter);
    ranges.clear();
    builder.BuildRanges(&ranges);
    letters.has_news = false;
    add_font("DejaVuSans.ttf", pixels, ranges.Data);
    add_font("DejaVuSans-Bold.ttf", pixels, ranges.Data);
    add_font("DejaVuSans.ttf", 0.85f * pixels, ranges.Data);
    add_font("DejaVuSans-Bold.ttf", 1.35f * pixels, ranges.Data);
    ImGui_ImplOpenGL3_NewFrame(); // makes its program, the first time
    use_new_fonts();
}

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {ui_em(MARGIN), ui_em(MARGIN)};
    style.ItemSpacing = style.ItemInnerSpacing = {ui_em(GAP), ui_em(GAP)};
    style.WindowRounding = style.PopupRounding = ui_em(CARD_ROUNDING);
    style.FrameRounding = style.ScrollbarRounding = ui_em(ROUNDING);
    style.ScrollbarSize = ui_em(0.7f);
    style.WindowMinSize = {1, 1};
    const std::pair<ImGuiCol, unsigned> colors[] = {
        {ImGuiCol_WindowBg, INK_CARD},
        {ImGuiCol_PopupBg, INK_POPUP},
        {ImGuiCol_Border, INK_EDGE},
        {ImGuiCol_Text, INK_TEXT},
        {ImGuiCol_FrameBg, INK_FIELD},
        {ImGuiCol_TextSelectedBg, INK_ACCENT_WASH},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_ScrollbarGrab, INK_DISABLED},
        {ImGuiCol_ScrollbarGrabHovered, INK_FAINT},
        {ImGuiCol_ScrollbarGrabActive, INK_ACCENT},
    };
    for (const auto &[part, color] : colors)
        style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(color));
}

void add_to_map(const char *kind, const char *name, Box box) {
    const ImRect view = ImGui::GetCurrentWindow()->ClipRect;
    widget_map_add(kind, name, box, {view.Min.x, view.Min.y, view.GetWidth(), view.GetHeight()});
}

// Places the next item at `box`, without taking a line from the container.
class Placed {
    const ImVec2 cursor = ImGui::GetCursorScreenPos();

  public:
    explicit Placed(Box box) {
        ImGui::SetCursorScreenPos(top_left(box));
    }
    // SetCursorScreenPos() must be followed by an item, and none may come.
    ~Placed() {
        ImGuiWindowTempData &layout = ImGui::GetCurrentWindow()->DC;
        layout.CursorPos = cursor;
        layout.CursorMaxPos = ImMax(layout.CursorMaxPos, cursor);
    }
};

} // namespace

// Dear ImGui's GLFW back end samples the keys once a frame, and so loses strokes when frames are slow.
bool ui_start() {
    widget_map_start();
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // a paused player draws only on input
    CLIPBOARD(Get) = [](auto *) { return glfwGetClipboardString(nullptr); };
    CLIPBOARD(Set) = [](auto *, const char *text) { glfwSetClipboardString(nullptr, text); };
    // Of GLSL ES, the back end knows only 3.00.
    const GpuLevel level = gpu_capabilities()->level;
    if (ImGui_ImplOpenGL3_Init(level == GPU_ES_31 ? "#version 300 es" : GPU_LEVELS[level].glsl_version))
        return true;
    ImGui::DestroyContext();
    return false;
}

void ui_stop() {
    widget_map_stop();
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

// The mouse bypasses Dear ImGui's queue of events, which would grow without end while the panel is hidden.
void ui_feed(const Input *input) {
    ImGuiIO &io = ImGui::GetIO();
    const int code = input->code;
    // On X11, a modifier's own event still tells the state before it.
    const bool is_control = code == GLFW_KEY_LEFT_CONTROL || code == GLFW_KEY_RIGHT_CONTROL;
    const bool is_shift = code == GLFW_KEY_LEFT_SHIFT || code == GLFW_KEY_RIGHT_SHIFT;
    if (input->kind == INPUT_KEY || input->kind == INPUT_BUTTON)
        set_modifiers(is_control ? input->is_down : input->control, is_shift ? input->is_down : input->shift);
    for (const auto &[key, meaning] : EDITING_KEYS)
        if (input->kind == INPUT_KEY && input->is_down && code == key)
            set_key(meaning, true);
    if (input->kind == INPUT_BUTTON && code < ImGuiMouseButton_COUNT)
        io.MouseDown[code] = input->is_down;
    if (input->kind == INPUT_CHARACTER)
        io.AddInputCharacter(static_cast<unsigned>(code));
    if (input->kind == INPUT_MOVE)
        io.MousePos = {input->x, input->y};
    if (input->kind == INPUT_SCROLL)
        io.MouseWheel += input->y;
}

void ui_begin(int width, int height, float font_pixels) {
    ImGuiIO &io = ImGui::GetIO();
    if (io.Fonts->Fonts.empty() || letters.has_news || ui_em(1) != std::round(font_pixels)) {
        load_fonts(font_pixels);
        set_style();
    }
    io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
    io.DeltaTime = static_cast<float>(std::max(glfwGetTime() - ImGui::GetTime(), 1e-5));
    ImGui::NewFrame();
    widget_map_begin_pass(io.MousePos.x, io.MousePos.y);
}

void ui_end() {
    ImGui::Render();
    for (const auto &[key, meaning] : EDITING_KEYS)
        set_key(meaning, false);
}

unsigned ui_hollow_card_hash() {
    const ImDrawData *data = ImGui::GetDrawData();
    ImGuiID hash = 0;
    for (int i = 0; i < data->CmdListsCount; i++)
        if (const ImDrawList *list = data->CmdLists[i]; is_of_hollow_card(list))
            hash =
                ImHashData(list->VtxBuffer.Data, static_cast<size_t>(list->VtxBuffer.size_in_bytes()), hash);
    return hash;
}

void ui_draw(UiPart part) {
    const ImDrawData *data = ImGui::GetDrawData();
    std::vector<ImVector<ImDrawCmd>> left_out(static_cast<size_t>(data->CmdListsCount));
    const auto swap_others = [&] {
        for (int i = 0; i < data->CmdListsCount; i++)
            if (is_of_hollow_card(data->CmdLists[i]) != (part == UI_HOLLOW_CARD))
                data->CmdLists[i]->CmdBuffer.swap(left_out[static_cast<size_t>(i)]);
    };
    swap_others();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    swap_others();
    // A back end that was built for the desktop sets the polygon mode, which GLES refuses to no harm.
    Error ignored;
    if (gpu_capabilities()->level == GPU_ES_31)
        gpu_check("drawing the panel", &ignored);
}

float ui_em(float count) {
    return std::round(count * font_of(FONT_PLAIN)->*FONT_SIZE);
}

bool ui_is_held() {
    return ImGui::IsAnyItemActive();
}

bool ui_has_mouse(void) {
    return ImGui::GetIO().WantCaptureMouse;
}

bool ui_has_popup() {
    return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

void ui_cancel() {
    ImGui::ClearActiveID();
    if (ui_has_popup())
        ImGui::ClosePopupToLevel(0, true);
}

void ui_card_begin(const char *id, Box box, bool interactive) {
    const ImGuiWindowFlags passive = ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing;
    ImGui::SetNextWindowPos(top_left(box));
    ImGui::SetNextWindowSize({box.width, box.height});
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse |
                     (interactive ? ImGuiWindowFlags_NoBringToFrontOnFocus : passive));
}

void ui_hollow_card_begin(Box box) {
    const float rounding = ui_em(CARD_ROUNDING), height = rounding + 2;
    const Box top = {box.x, box.y, box.width, height},
              bottom = {box.x, box.y + box.height - height, box.width, height};
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled(top_left(top), bottom_right(top), packed(INK_PANEL), rounding,
                        ImDrawFlags_RoundCornersTop);
    list->AddRectFilled(top_left(bottom), bottom_right(bottom), packed(INK_PANEL), rounding,
                        ImDrawFlags_RoundCornersBottom);
    ImGui::SetNextWindowBgAlpha(0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0.0f);
    ui_card_begin(HOLLOW_CARD, box, true);
    ImGui::PopStyleVar();
}

void ui_card_end() {
    ImGui::End();
}

// The scroll bar lies in the card's margin, so that lines end where those above them do.
void ui_scroll_begin(const char *id, float height_left_below) {
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushClipRect({0, 0}, ImGui::GetIO().DisplaySize, false);
    ImGui::SetNextWindowContentSize({width, 0});
    // A popup stands by its row, which must then stay where it is.
    const ImGuiContext *context = ImGui::GetCurrentContext();
    const bool is_under_popup = context->OpenPopupStack.Size > context->BeginPopupStack.Size;
    ImGui::BeginChild(id, {width + ui_em(MARGIN), -height_left_below}, false,
                      is_under_popup ? ImGuiWindowFlags_NoScrollWithMouse : ImGuiWindowFlags_None);
}

void ui_scroll_end() {
    ImGui::EndChild();
    ImGui::PopClipRect();
}

void ui_scroll_here() {
    ImGui::SetScrollHereY();
}

void ui_popup_open(const char *id) {
    ImGui::OpenPopup(id);
}

bool ui_placed_popup_begin(const char *id, const PopupPlace *place) {
    ImGui::SetNextWindowPos({place->x, place->y}, ImGuiCond_Always, {0, place->opens_upward ? 1.0f : 0.0f});
    ImGui::SetNextWindowSizeConstraints({place->width, 0}, {place->width, place->most_height});
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.0f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {place->padding_x, place->padding_y});
    const bool is_open = ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(is_open ? 1 : 2);
    return is_open;
}

float ui_popup_height() {
    const auto &open = ImGui::GetCurrentContext()->OpenPopupStack;
    return !open.empty() && open.back().Window ? open.back().Window->Size.y : 0;
}

float ui_window_height() {
    return ImGui::GetIO().DisplaySize.y;
}

void ui_popup_end(bool close) {
    if (close)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    ImGui::PopStyleVar();
}

void ui_scope_begin(int number) {
    ImGui::PushID(number);
    widget_map_enter_scope();
}

void ui_scope_name(const char *name) {
    widget_map_name_scope(name);
}

void ui_scope_end() {
    widget_map_leave_scope();
    ImGui::PopID();
}

unsigned ui_id(const char *name) {
    return ImGui::GetID(name);
}

Box ui_line(float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ui_line_width();
    ImGui::Dummy({width, height});
    return {corner.x, corner.y, width, height};
}

float ui_line_width() {
    return ImGui::GetContentRegionAvail().x;
}

Touch ui_touch(const char *id, Box box) {
    add_to_map("widget", id, box);
    const Placed placed(box);
    const ImGuiIO &io = ImGui::GetIO();
    const bool released = ImGui::InvisibleButton(id, {std::max(box.width, 1.0f), std::max(box.height, 1.0f)});
    const bool has_moved = std::sqrt(io.MouseDragMaxDistanceSqr[0]) > ui_em(GAP);
    const bool held = ImGui::IsItemActive();
    return {ImGui::IsItemHovered(),
            ImGui::IsItemActivated(),
            held,
            released,
            (held || released) && has_moved,
            io.KeyShift,
            io.MousePos.x,
            io.MouseDelta.x};
}

bool ui_is_hovered(Box box) {
    return ImGui::IsWindowHovered() && !(ui_is_held() && ImGui::IsAnyMouseDown()) &&
           ImGui::IsMouseHoveringRect(top_left(box), bottom_right(box));
}

Typing ui_text_input(const char *id, Box box, char *text, size_t size, bool takes_focus) {
    letters_note(&letters, text);
    add_to_map("widget", id, box);
    const Placed placed(box);
    if (takes_focus) {
        ImGui::SetWindowFocus(); // 1.90.1 moves the focus only within the window that has it
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(box.width);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui_em(0.4f), (box.height - ui_em(1)) / 2});
    const bool is_entered =
        ImGui::InputText((std::string("##") + id).c_str(), text, size,
                         ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::PopStyleVar();
    if (is_entered)
        return TYPING_ENTERED;
    return ImGui::IsItemDeactivated() ? TYPING_LEFT : TYPING_GOES_ON;
}

bool ui_is_typed_into(const char *id) {
    return ImGui::GetActiveID() == ImGui::GetID((std::string("##") + id).c_str());
}

bool ui_color_picker(double *rgb) {
    float levels[3] = {static_cast<float>(rgb[0]), static_cast<float>(rgb[1]), static_cast<float>(rgb[2])};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    add_to_map("widget", "picker", {corner.x, corner.y, ui_line_width(), ui_line_width() - ui_em(1)});
    ImGui::SetNextItemWidth(ui_line_width());
    if (!ImGui::ColorPicker3("##picker", levels,
                             ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview |
                                 ImGuiColorEditFlags_NoOptions))
        return false;
    for (int i = 0; i < 3; i++)
        rgb[i] = std::round(255.0 * levels[i]) / 255; // so that a preset writes it as #rrggbb
    return true;
}

void ui_set_opacity(float opacity) {
    ImGui::GetStyle().Alpha = opacity;
}

void ui_fill(Box box, unsigned color, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(top_left(box), bottom_right(box), packed(color), rounding);
}

void ui_outline(Box box, unsigned color, float rounding) {
    ImGui::GetWindowDrawList()->AddRect(top_left(box), bottom_right(box), packed(color), rounding,
                                        THICKNESS(ui_em(0.07f)));
}

void ui_blend(Box box, unsigned left, unsigned right) {
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(top_left(box), bottom_right(box), packed(left),
                                                        packed(right), packed(right), packed(left));
}

void ui_image(Box box, unsigned texture, float rounding) {
    // The handle is a pointer up to 1.91.3 and a number after, and only this cast gives both.
    const auto handle = (ImTextureID)(intptr_t)texture; // NOLINT
    ImGui::GetWindowDrawList()->AddImageRounded(handle, top_left(box), bottom_right(box), {0, 1}, {1, 0},
                                                packed(0xffffffff), rounding);
}

void ui_stroke(const float *points, int count, unsigned color) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++, points += 2)
        list->PathLineTo({points[0], points[1]});
    list->PathStroke(packed(color), THICKNESS(ui_em(1) / 10));
}

void ui_polygon(const float *points, int count, unsigned color) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++, points += 2)
        list->PathLineTo({points[0], points[1]});
    list->PathFillConvex(packed(color));
}

float ui_text_width(const char *text, Font font) {
    return font_of(font)->CalcTextSizeA(font_of(font)->*FONT_SIZE, FLT_MAX, 0, text).x;
}

void ui_text(Box box, const char *text, TextStyle style) {
    letters_note(&letters, text);
    ImFont *font = font_of(style.font);
    const float size = font->*FONT_SIZE, spare = box.width - ui_text_width(text, style.font);
    add_to_map(spare < -1 ? "clipped" : "text", text, box);
    std::string shown = text;
    if (spare < -1) {
        const char *rest = text;
        font->CalcTextSizeA(size, box.width - ui_text_width("…", style.font), 0, text, nullptr, &rest);
        shown = std::string(text, rest) + "…";
    }
    const ImVec4 cut = {box.x, box.y, box.x + box.width + 1, box.y + box.height};
    const ImVec2 corner =
        top_left({box.x + style.align * std::max(spare, 0.0f), box.y + (box.height - size) / 2, 0, 0});
    ImGui::GetWindowDrawList()->AddText(font, size, corner, packed(style.color), shown.c_str(), nullptr, 0,
                                        &cut);
}

void ui_paragraph(Box box, const char *text, unsigned color) {
    letters_note(&letters, text);
    add_to_map("text", text, box);
    const ImVec4 cut = {box.x, box.y, box.x + box.width + 1, box.y + box.height + 1};
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, top_left(box), packed(color), text, nullptr, box.width,
                                        &cut);
}

Box ui_measure(const char *text, float width) {
    const ImVec2 size = ImGui::CalcTextSize(text, nullptr, false, width);
    return {0, 0, size.x, size.y};
}
