#include "player/panel/ui.h"

#include "player/panel/theme.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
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

Box box_of(const ImRect &rect) {
    return {rect.Min.x, rect.Min.y, rect.GetWidth(), rect.GetHeight()};
}

ImDrawList *trace(const float *points, int count) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++, points += 2)
        list->PathLineTo({points[0], points[1]});
    return list;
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
bool ui_create(const char *glsl_version) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // a paused player draws only on input
    CLIPBOARD(Get) = [](auto *) { return glfwGetClipboardString(nullptr); };
    CLIPBOARD(Set) = [](auto *, const char *text) { glfwSetClipboardString(nullptr, text); };
    if (ImGui_ImplOpenGL3_Init(glsl_version))
        return true;
    ImGui::DestroyContext();
    return false;
}

void ui_destroy() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

// The mouse bypasses Dear ImGui's queue of events, which would grow without end while the panel is hidden.
void ui_feed(const Input *input) {
    ImGuiIO &io = ImGui::GetIO();
    const int code = input->code;
    if (input->kind == INPUT_KEY || input->kind == INPUT_BUTTON)
        set_modifiers(input->control, input->shift);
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

void ui_fonts_set(const FontFile *files, int count, const uint16_t *ranges, int range_count) {
    static std::vector<ImWchar> kept; // the atlas points to them
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    atlas->Clear();
    kept.assign(ranges, ranges + range_count);
    for (const FontFile *file = files; file < files + count; file++) {
        ImFontConfig config;
        config.SizePixels = file->pixels;
        config.OversampleH = 2;
        config.MergeMode = file->is_fallback;
        config.FontNo = static_cast<decltype(config.FontNo)>(file->face);
        if (file->path)
            atlas->AddFontFromFileTTF(file->path, file->pixels, &config, kept.data());
        else
            atlas->AddFontDefault(&config);
    }
    ImGui_ImplOpenGL3_NewFrame(); // makes its program, the first time
    use_new_fonts();
    set_style();
}

Point ui_begin(int width, int height) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
    io.DeltaTime = static_cast<float>(std::max(glfwGetTime() - ImGui::GetTime(), 1e-5));
    ImGui::NewFrame();
    return {io.MousePos.x, io.MousePos.y};
}

void ui_end() {
    ImGui::Render();
    for (const auto &[key, meaning] : EDITING_KEYS)
        set_key(meaning, false);
}

int ui_list_count() {
    return ImGui::GetDrawData()->CmdListsCount;
}

const char *ui_list_name(int list) {
    return ImGui::GetDrawData()->CmdLists[list]->_OwnerName;
}

void ui_list_visit(int list, void (*visit)(void *context, const Triangle *triangle), void *context) {
    const ImDrawList *own = ImGui::GetDrawData()->CmdLists[list];
    for (const ImDrawCmd &command : own->CmdBuffer) {
        Triangle triangle = {box_of(command.ClipRect), {}};
        for (unsigned i = 0; i < command.ElemCount; i++) {
            const ImDrawVert &vertex =
                own->VtxBuffer.Data[command.VtxOffset + own->IdxBuffer.Data[command.IdxOffset + i]];
            triangle.corners[i % 3] = {{vertex.pos.x, vertex.pos.y}, {vertex.uv.x, vertex.uv.y}, vertex.col};
            if (i % 3 == 2)
                visit(context, &triangle);
        }
    }
}

// The back end takes only all the lists, so the others are clipped to nothing meanwhile.
void ui_draw_lists(int first, int end, Box clip) {
    std::vector<std::pair<ImVec4 *, ImVec4>> saved;
    for (int list = 0; list < ui_list_count(); list++)
        for (ImDrawCmd &command : ImGui::GetDrawData()->CmdLists[list]->CmdBuffer) {
            saved.emplace_back(&command.ClipRect, command.ClipRect);
            ImRect cut = command.ClipRect;
            cut.ClipWithFull(list >= first && list < end ? ImRect(top_left(clip), bottom_right(clip))
                                                         : ImRect());
            command.ClipRect = cut.ToVec4();
        }
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    for (const auto &[place, before] : saved)
        *place = before;
}

float ui_font_height(Font font) {
    return font < ImGui::GetIO().Fonts->Fonts.Size ? font_of(font)->*FONT_SIZE : 0;
}

bool ui_has_mouse() {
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

void ui_card_begin(const char *id, Box box, CardKind kind) {
    const ImGuiWindowFlags passive = ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing;
    ImGui::SetNextWindowPos(top_left(box));
    ImGui::SetNextWindowSize({box.width, box.height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, kind == CARD_HOLLOW ? 0.0f : 1.0f);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse |
                     (kind == CARD_PASSIVE ? passive : ImGuiWindowFlags_NoBringToFrontOnFocus) |
                     (kind == CARD_HOLLOW ? ImGuiWindowFlags_NoBackground : 0));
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

void ui_push_id(int number) {
    ImGui::PushID(number);
}

void ui_pop_id() {
    ImGui::PopID();
}

unsigned ui_id(const char *name) {
    return ImGui::GetID(name);
}

Box ui_room() {
    const ImVec2 corner = ImGui::GetCursorScreenPos(), size = ImGui::GetContentRegionAvail();
    return {corner.x, corner.y, size.x, size.y};
}

Box ui_view() {
    return box_of(ImGui::GetCurrentWindow()->ClipRect);
}

void ui_skip(float width, float height) {
    ImGui::Dummy({width, height});
}

Touch ui_button_item(const char *id, Box box, float slip) {
    const Placed placed(box);
    const ImGuiIO &io = ImGui::GetIO();
    const bool released = ImGui::InvisibleButton(id, {box.width, box.height}), held = ImGui::IsItemActive();
    const bool dragged = (held || released) && io.MouseDragMaxDistanceSqr[0] > slip * slip;
    return {ImGui::IsItemHovered(), ImGui::IsItemActivated(), held, released, dragged, io.KeyShift,
            io.MousePos.x,          io.MouseDelta.x};
}

bool ui_is_hovered(Box box) {
    return ImGui::IsWindowHovered() && !(ui_held_id() && ImGui::IsAnyMouseDown()) &&
           ImGui::IsMouseHoveringRect(top_left(box), bottom_right(box));
}

Typing ui_text_item(const char *id, Box box, char *text, size_t size, bool takes_focus) {
    const Placed placed(box);
    if (takes_focus) {
        ImGui::SetWindowFocus(); // 1.90.1 moves the focus only within the window that has it
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(box.width);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui_em(0.4f), (box.height - ui_em(1)) / 2});
    const bool is_entered = ImGui::InputText(
        id, text, size, ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::PopStyleVar();
    if (is_entered)
        return TYPING_ENTERED;
    return ImGui::IsItemDeactivated() ? TYPING_LEFT : TYPING_GOES_ON;
}

unsigned ui_held_id() {
    return ImGui::GetActiveID();
}

bool ui_color_item(float *rgb, float width) {
    ImGui::SetNextItemWidth(width);
    return ImGui::ColorPicker3("##picker", rgb,
                               ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview |
                                   ImGuiColorEditFlags_NoOptions);
}

void ui_set_opacity(float opacity) {
    ImGui::GetStyle().Alpha = opacity;
}

void ui_fill(Box box, unsigned color, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(top_left(box), bottom_right(box), packed(color), rounding);
}

void ui_fill_behind(Box box, unsigned color, float rounding) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(top_left(box), bottom_right(box), packed(color), rounding);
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
    trace(points, count)->PathStroke(packed(color), THICKNESS(ui_em(1) / 10));
}

void ui_polygon(const float *points, int count, unsigned color) {
    trace(points, count)->PathFillConvex(packed(color));
}

void ui_glyphs(Box box, Box clip, const char *text, Font font, unsigned color) {
    const ImVec4 cut = {clip.x, clip.y, clip.x + clip.width, clip.y + clip.height};
    ImGui::GetWindowDrawList()->AddText(font_of(font), ui_font_height(font), top_left(box), packed(color),
                                        text, nullptr, box.width, &cut);
}

float ui_glyphs_fit(const char *text, Font font, float most_width, const char **rest) {
    return font_of(font)->CalcTextSizeA(ui_font_height(font), most_width, 0, text, nullptr, rest).x;
}

Box ui_measure(const char *text, float width) {
    const ImVec2 size = ImGui::CalcTextSize(text, nullptr, false, width);
    return {0, 0, size.x, size.y};
}
