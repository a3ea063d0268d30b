shatter_module(pipeline USES read repair pattern stress fracture physics encode emit preview recipe)
