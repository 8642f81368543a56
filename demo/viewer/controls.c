#include "viewer/controls.h"

#include "viewer/window.h"

#include <string.h>
#include <strings.h>

const Widget *controls_find(const Controls *controls, bool is_wheel) {
    for (uint32_t index = controls->list.count; index-- > 0;) {
        const Widget *control = &controls->list.items[index];
        if (control->is_wheel == is_wheel && box_holds(control->box, controls->x, controls->y)) {
            return control;
        }
    }
    return NULL;
}

void add_wheel(Controls *controls, Box box, WidgetAction *act) {
    ARRAY_APPEND(controls->list) = (Widget){box, act, .is_wheel = true};
}

void add_control(Controls *controls, Canvas *canvas, Widget control, bool is_chosen) {
    ARRAY_APPEND(controls->list) = control;
    if (is_chosen || box_holds(control.box, controls->x, controls->y)) {
        canvas_fill(canvas, control.box, is_chosen ? INK_SELECTION : INK_HOVER);
    }
}

void add_button(Controls *controls, Pen *pen, const char *label, bool is_on, WidgetAction *act,
                int amount) {
    const int columns = text_columns(label) + 2;
    if (pen->column + columns > pen_columns(pen) || pen_lines_left(pen) < 1) {
        return;
    }
    const Box box = box_inset(pen_cells(pen, columns), 1, 0);
    canvas_fill(pen->canvas, box, INK_BUTTON);
    add_control(controls, pen->canvas, (Widget){box, act, amount, false}, is_on);
    pen_print(pen, is_on ? INK_BRIGHT : INK_TEXT, " %s ", label);
}

void field_type(Field *field, uint32_t key) {
    size_t length = strlen(field->text);
    if (key == KEY_BACKSPACE) {
        while (length && (field->text[--length] & 0xc0) == 0x80) {
        }
        field->text[length] = 0;
        return;
    }
    const size_t more = key < 0x80 ? 0 : key < 0x800 ? 1 : key < 0x10000 ? 2 : 3;
    if (key >= ' ' && key < KEY_LEFT && length + more + 1 < sizeof field->text) {
        field->text[length++] = (char)((more ? 0xff80U >> more : 0) | key >> 6 * more);
        for (size_t left = more; left-- > 0;) {
            field->text[length++] = (char)(0x80 | (key >> 6 * left & 0x3f));
        }
        field->text[length] = 0;
    }
}

const char *field_find(const Field *field, const char *text, size_t bytes) {
    const size_t length = strlen(field->text);
    for (size_t start = 0; length && start + length <= bytes; start++) {
        if (strncasecmp(text + start, field->text, length) == 0) {
            return text + start;
        }
    }
    return NULL;
}

void add_field(Controls *controls, Pen *pen, const Field *field, const char *hint, bool has_focus,
               WidgetAction *act, int amount) {
    const int columns = pen_columns(pen) - pen->column;
    const Box box = pen_cells(pen, columns);
    canvas_fill(pen->canvas, box, INK_GROUND);
    add_control(controls, pen->canvas, (Widget){box, act, amount, false}, has_focus);
    const char *text = field->text;
    while (*text && text_columns(text) > columns - 2) {
        take_character(&text, text + strlen(text));
    }
    const bool is_blank = !*text && !has_focus;
    pen_print(pen, is_blank ? INK_DIM : INK_BRIGHT, " %s", is_blank ? hint : text);
    if (has_focus) {
        Box caret = pen_cells(pen, 1);
        caret.width = caret.width / 4;
        canvas_fill(pen->canvas, caret, INK_ACCENT);
    }
}

void scroll_fit(Scroll *scroll, Canvas *canvas, Box box, int room, int count, int focus) {
    if (focus >= 0 && scroll->shown != focus + 1) {
        const bool is_next = focus == scroll->top - 1 || focus == scroll->top + room;
        if (focus < scroll->top || focus >= scroll->top + room) {
            scroll->top = !is_next              ? focus - room / 2
                          : focus < scroll->top ? focus
                                                : focus - room + 1;
        }
    }
    scroll->shown = focus + 1;
    scroll->top = scroll->top < count - room ? scroll->top : count - room;
    scroll->top = scroll->top > 0 ? scroll->top : 0;
    if (count > room && room > 0) {
        const int width = canvas->font.cell_width / 4;
        const int height = (int)((int64_t)box.height * room / count) + width;
        const int above = (int)((int64_t)(box.height - height) * scroll->top / (count - room));
        canvas_fill(canvas, (Box){box.x + box.width + width, box.y + above, width, height},
                    INK_DIM);
    }
}
