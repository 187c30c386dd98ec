<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-brickyard-level+json">
    <comment>Brickyard level</comment>
    <sub-class-of type="application/json"/>
    <icon name="brickyard"/>
    <glob pattern="*.level.json"/>
  </mime-type>
</mime-info>
