<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="tiles.png" width="80" height="16"/>
 <tile id="1" type="mud"/>
</tileset>
