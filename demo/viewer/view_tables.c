/* Buffers, as rows of text. */
#include "viewer/view.h"

#include <stdlib.h>

enum { ROW_BYTES = 16, WORD_COLUMNS = 13 };

static void print_cells(FILE *row, const uint8_t *bytes, size_t count, CellType type) {
    const size_t width = type == CELL_F64 ? 8 : 4;
    const int columns = WORD_COLUMNS * (int)width / 4;
    for (size_t offset = 0; offset < ROW_BYTES; offset += width) {
        const size_t left = offset < count ? count - offset : 0;
        if (!left) {
            fprintf(row, "%*s", columns, "");
        } else if (type == CELL_HEX || left < width) {
            const size_t taken = left < width ? left : width;
            fprintf(row, "%*.*llx", columns, (int)taken * 2,
                    (unsigned long long)scalar_bits(bytes + offset, taken));
        } else if (type == CELL_I32 || type == CELL_U32) {
            fprintf(
                row, "%*.0f", columns,
                scalar_value(bytes + offset, 4, type == CELL_I32 ? ENCODING_SINT : ENCODING_UINT));
        } else {
            fprintf(row, "%*.*g", columns, type == CELL_F64 ? 17 : 6,
                    scalar_value(bytes + offset, width, ENCODING_FLOAT));
        }
    }
}

void table_of_buffer(SubjectView *view, const Scene *scene, Playback *const sides[MOST_SIDES],
                     Lens lens, Problem *problem) {
    const size_t whole = scene->buffers.items[lens.index].bytes;
    view->row_count = (uint32_t)((whole + ROW_BYTES - 1) / ROW_BYTES);
    view->heading =
        sides[1] ? format_text("%9s%*s |%*s", "byte", 4 * WORD_COLUMNS, "with the kept settings",
                               4 * WORD_COLUMNS, "with the present ones")
                 : format_text("%9s%*s%*s%*s%*s", "byte", WORD_COLUMNS, "+0", WORD_COLUMNS, "+4",
                               WORD_COLUMNS, "+8", WORD_COLUMNS, "+12");
    const size_t start = lens.first_row < view->row_count ? (size_t)lens.first_row * ROW_BYTES : 0;
    uint8_t bytes[MOST_SIDES][TABLE_ROWS * ROW_BYTES];
    const size_t count = whole - start < sizeof *bytes ? whole - start : sizeof *bytes;
    for (uint32_t side = 0; side < MOST_SIDES && sides[side]; side++) {
        if (!playback_read_buffer(sides[side], lens.index, start, count, bytes[side], problem)) {
            return;
        }
    }
    for (size_t offset = 0; offset < count; offset += ROW_BYTES) {
        const size_t taken = count - offset < ROW_BYTES ? count - offset : ROW_BYTES;
        TextStream row;
        fprintf(text_stream_open(&row), "%9zu", start + offset);
        if (sides[1]) {
            print_cells(row.file, bytes[1] + offset, taken, lens.cell);
            fputs(" |", row.file);
        }
        print_cells(row.file, bytes[0] + offset, taken, lens.cell);
        const bool differs = sides[1] && memcmp(bytes[0] + offset, bytes[1] + offset, taken) != 0;
        ARRAY_APPEND(view->rows) = (TableRow){text_stream_close(&row), differs};
    }
}

/* It has only the values that differ. */
void table_of_failure(SubjectView *view, const Checks *checks, Lens lens) {
    const Expectation *expectation = &checks->failed->expectation;
    const Data *data = &expectation->contents.data;
    view->heading = format_text("%9s  %-45s%s", "byte", "expected", "actual");
    for (size_t index = 0, offset = 0; index < data->element_count; index++) {
        const Element element = data->elements[index];
        if (!element_matches(element, data->bytes + offset, checks->actual + offset,
                             expectation->tolerance) &&
            view->row_count++ >= lens.first_row && view->rows.count < TABLE_ROWS) {
            char *expected = describe_element(element, data->bytes + offset);
            char *actual = describe_element(element, checks->actual + offset);
            ARRAY_APPEND(view->rows) =
                (TableRow){format_text("%9zu  %-45s%s", expectation->contents.offset + offset,
                                       expected, actual),
                           true};
            free(expected);
            free(actual);
        }
        offset += scene_scalars[element.type].bytes;
    }
}
