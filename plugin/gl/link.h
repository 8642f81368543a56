/* Lists whose links are inside their items, so that joining one cannot fail. */
#ifndef REFRACT_GL_LINK_H
#define REFRACT_GL_LINK_H

#include <stddef.h>

/* A list is a pointer to its first link. All zeros is a link that is in no list. */
typedef struct Link {
    struct Link *next;
    struct Link **back; /* what points at this one */
} Link;

#define CONTAINER_OF(pointer, Type, member) ((Type *)((char *)(pointer)-offsetof(Type, member)))

static inline void link_insert(Link **list, Link *link) {
    *link = (Link){*list, list};
    if (*list) {
        (*list)->back = &link->next;
    }
    *list = link;
}

static inline void link_remove(Link *link) {
    if (link->back) {
        *link->back = link->next;
    }
    if (link->next) {
        link->next->back = link->back;
    }
    *link = (Link){0};
}

#endif
