/* Lists whose links are inside their items, so that joining one cannot fail. */
#ifndef REFRACT_BASE_LINKED_LIST_H
#define REFRACT_BASE_LINKED_LIST_H

#include <stddef.h>

/* A list is a pointer to its first link. All zeros is a link that is in no list. */
typedef struct ListLink {
    struct ListLink *next;
    struct ListLink **back; /* what points at this one */
} ListLink;

#define CONTAINER_OF(pointer, Type, member) ((Type *)((char *)(pointer)-offsetof(Type, member)))

static inline void list_link(ListLink **list, ListLink *link) {
    *link = (ListLink){*list, list};
    if (*list) {
        (*list)->back = &link->next;
    }
    *list = link;
}

static inline void list_unlink(ListLink *link) {
    if (link->back) {
        *link->back = link->next;
    }
    if (link->next) {
        link->next->back = link->back;
    }
    *link = (ListLink){0};
}

#endif
