<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-refract-scene">
    <comment>Refract scene</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.scene"/>
  </mime-type>
</mime-info>
