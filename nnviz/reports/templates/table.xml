{# A table as journals set it: rules above, below and under the header, which repeats on each page. #}
{% macro cell(text, place, strong, keep, properties) %}
<w:tc>
  <w:tcPr><w:tcW w:w="{{ widths[place] }}" w:type="dxa"/>{{ properties }}</w:tcPr>
  {% for part in text.split('\n') %}
  <w:p>
    <w:pPr><w:pStyle w:val="TableText"/>{% if keep %}<w:keepNext/>{% endif %}{% if place not in table.words %}<w:jc w:val="right"/>{% endif %}</w:pPr>
    <w:r>{% if strong %}<w:rPr><w:b/></w:rPr>{% endif %}<w:t xml:space="preserve">{{ part }}</w:t></w:r>
  </w:p>
  {% endfor %}
</w:tc>
{% endmacro %}
{% set under_header %}<w:tcBorders><w:bottom w:val="single" w:sz="6" w:color="000000"/></w:tcBorders><w:vAlign w:val="bottom"/>{% endset %}
{% set starts_group %}<w:vMerge w:val="restart"/>{% endset %}
{% set in_group %}<w:vMerge/>{% endset %}
<w:tbl xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:tblPr>
    <w:tblW w:w="{{ widths|sum }}" w:type="dxa"/>
    <w:jc w:val="center"/>
    <w:tblBorders>
      <w:top w:val="single" w:sz="8" w:color="000000"/>
      <w:bottom w:val="single" w:sz="8" w:color="000000"/>
      <w:insideH w:val="single" w:sz="2" w:color="C8C8C8"/>
    </w:tblBorders>
    <w:tblLayout w:type="fixed"/>
    <w:tblCellMar><w:left w:w="70" w:type="dxa"/><w:right w:w="70" w:type="dxa"/></w:tblCellMar>
  </w:tblPr>
  <w:tblGrid>{% for width in widths %}<w:gridCol w:w="{{ width }}"/>{% endfor %}</w:tblGrid>
  <w:tr>
    <w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>
    {% for text in table.header %}{{ cell(text, loop.index0, true, true, under_header) }}{% endfor %}
  </w:tr>
  {% for line in table.lines %}
  {% set row, goes_on = loop.index0, not loop.last and not loop.nextitem[0] %}
  {% set keep = goes_on or (table.note if loop.last else is_short) %}
  <w:tr>
    {% if line|join|length < 600 %}<w:trPr><w:cantSplit/></w:trPr>{% endif %}
    {% for text in line %}
    {{ cell(text, loop.index0, (row, loop.index0) in table.strong, keep, '' if not loop.first else in_group if not text else starts_group if goes_on else '') }}
    {% endfor %}
  </w:tr>
  {% endfor %}
</w:tbl>
