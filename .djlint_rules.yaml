- rule:
    name: X001
    message: Keep lines within 120 characters, so that a diff can be read.
    flags: re.M
    patterns:
      - ^.{121,}$
- rule:
    name: X002
    message: A form that posts includes form_tokens.html, which names the person it was drawn for.
    flags: re.S
    patterns:
      - <form\b[^>]*method="post"(?:(?!form_tokens\.html|</form>).)*</form>
